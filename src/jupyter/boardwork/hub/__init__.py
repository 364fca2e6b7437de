"""The course on JupyterHub.

When the hub starts, `publish` writes the handout that it serves. `server` starts a student's server,
after `homes` has updated their copy. `crate` points that copy at the handout's crate.
"""
