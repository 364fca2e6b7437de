"""The course on JupyterHub: the handout that it serves, and each student's copy and server."""
