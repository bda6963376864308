const show = (...values) => console.log(JSON.stringify(values));

show("a\udc00😀".toWellFormed(), "😀\n".isWellFormed(), "\ud83d".isWellFormed());
show(escape("a b+é/Ω~"), unescape("%41%u03a9%u12%4%"));
show("a,b".split(/,/y));
