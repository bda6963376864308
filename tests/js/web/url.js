const base = "http://user:pass@example.com:81/a/b/c?query#hash";
const cases = [
  ["HTTPS://EXAMPLE.com:443/a/./b/../%2e%2E/c d?x='1'#`"],
  [" \thttp:\\\\a@b:c@host\\path "],
  ["http://0x7f.1/"],
  ["http://1.2.3.256/"],
  ["http://host:65536/"],
  ["http://a b/"],
  ["no scheme"],
  ["ws://[1:0:0:2:0:0:3.4.5.6]:80"],
  ["http://[1::2::3]/"],
  ["http://MÜNCHEN.日本。example/é?é#é"],
  ["file://localhost/C|/../x"],
  ["mailto:Someone@example.com?subject=a b"],
  ["app:/.//x"],
  ["../d?e", base],
  ["", base],
  ["//other", base],
  ["/", base],
  ["?new", base],
  ["http:rest", base],
  ["/x", "file:///C:/a/b"],
  ["#part", "data:text"],
  ["path", "data:text"],
];
for (const [text, against] of cases) {
  console.log(URL.canParse(text, against) ? new URL(text, against).href : "invalid");
}

const url = new URL(base);
const changes = {
  protocol: "https",
  username: "a@b",
  password: "",
  host: "other:443/x",
  port: "8080x",
  hostname: "bad host",
  pathname: "x?/../y",
  search: "a=1 2",
  hash: "#é",
};
for (const [part, text] of Object.entries(changes)) {
  url[part] = text;
  console.log(part, url[part]);
}
console.log(url, JSON.stringify(url), new URL("blob:https://a.example/id").origin);
