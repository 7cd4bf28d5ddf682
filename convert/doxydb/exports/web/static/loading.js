// Load a file of the export. Each is a script that hands over its content, once.

const HERE = new URL(".", document.currentScript.src);
const loads = new Map();

function load(file) {
  if (!loads.has(file)) {
    const script = Object.assign(document.createElement("script"), { src: new URL(file, HERE) });
    const content = new Promise((resolve, reject) => {
      let delivered;
      script.deliver = (value) => resolve((delivered = value));
      script.onload = script.onerror = () => {
        script.remove();
        if (delivered) return;
        loads.delete(file);
        reject(new Error(`${file} did not load; if the docs have changed, reload the page`));
      };
    });
    loads.set(file, content);
    document.head.append(script);
  }
  return loads.get(file);
}

// The only way in which this export makes markup, so that a site's text stays text.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}
