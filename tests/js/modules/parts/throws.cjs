console.log("trying");
throw new Error("broken");
