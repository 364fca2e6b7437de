// JupyterLab's Log Out doesn't save, and has no setting or hook for it.
{
  const activate = ({ commands }) => {
    const execute = commands.execute.bind(commands);
    // If a save fails, the browser still asks before it leaves the page.
    const logOut = () => execute("docmanager:save-all").finally(() => execute("hub:logout"));
    commands.execute = (id, args) => (id === "hub:logout" ? logOut() : execute(id, args));
  };
  // What JupyterLab expects of a built extension.
  const module = { __esModule: true, default: { id: "save-on-logout:plugin", autoStart: true, activate } };
  (window._JUPYTERLAB ??= {})["save-on-logout"] = { init() {}, get: async () => () => module };
}
