// Renders a status page.
const Mustache = require("mustache");

const page = `<h1>{{title}}</h1>{{! a comment }}
{{#sensors}}
  {{> row}}
{{/sensors}}
{{^alarms}}No alarms, {{{markup}}}{{/alarms}}
{{=<% %>=}}<%#loud%>by <%owner.name%><%/loud%>`;
const view = {
  title: "Cellar & <attic>",
  sensors: [
    { name: "température", value: 21.5 },
    { name: 'door "A"', value: 0, closed: true },
  ],
  alarms: [],
  markup: "<b>all well</b>",
  owner: { name: "Zoë" },
  loud: () => (text, render) => render(text.replace(/<%(.*)%>/, "{{$1}}")).toUpperCase(),
};
console.log(Mustache.render(page, view, { row: "<li>{{name}}: {{value}}{{#closed}}!{{/closed}}\n" }));
try {
  Mustache.parse("{{#open}}never closed");
} catch (error) {
  console.log(error.message);
}
