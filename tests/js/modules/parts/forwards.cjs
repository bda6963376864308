module.exports = require("./left.cjs");
