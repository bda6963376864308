// With no prototype to use, `new` needs the realm of a function that the proxy has let go of.
for (const target of [function () {}, class {}, Map]) {
  const { proxy, revoke } = Proxy.revocable(function () {}, { get: () => revoke() });
  try {
    console.log(Reflect.construct(target, [], proxy));
  } catch (error) {
    console.log(error.name);
  }
}
