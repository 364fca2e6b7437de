# evcxr's prebuilt kernel needs this release's glibc.
FROM mcr.microsoft.com/devcontainers/base:ubuntu-24.04

RUN apt-get update \
    && apt-get install --yes --no-install-recommends build-essential curl python3-venv rustup \
    && rm -rf /var/lib/apt/lists/*

# Codespaces looks for `jupyter` without a login shell.
ENV PATH=/home/vscode/.local/bin:$PATH
