"""Opening the course in JupyterLab, or in a Jupyter of the user's own."""
