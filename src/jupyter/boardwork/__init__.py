"""What the `boardwork` command does in and beside Jupyter.

`notebook` is the model, and `handout` makes the students' version of it. The other packages import
those two, and never each other.
"""
