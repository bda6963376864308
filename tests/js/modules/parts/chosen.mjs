const chosen = ["chosen"];
export { chosen as "module.exports", chosen as default };
