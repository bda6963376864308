module.exports = { keys: Object.keys(require("./left.cjs")) };
