"""What the `boardwork` command does in and beside Jupyter.

`notebook` is the model, and `handout` makes the students' version of it. The other packages import
those two. They never import each other, except that `kernel` uses `grading`.
"""
