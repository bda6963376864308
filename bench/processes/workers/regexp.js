/^(a+)+$/.test(`${"a".repeat(60)}!`);
