console.log(Math.exp(1) === Math.E, Math.log(Math.E), Math.cosh(1));
