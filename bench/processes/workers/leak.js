for (let list = null; ;) list = { list };
