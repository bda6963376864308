for (const text of ["", "YQ", "YQ==", "YWI=", " YW\nJj ", "/+8A", "Y", "YQ=", "YWJj=", "YQ==YQ", "Y!Q", "===="]) {
  try {
    console.log(JSON.stringify(atob(text)), btoa(atob(text)));
  } catch (error) {
    console.log(text, error.name);
  }
}
