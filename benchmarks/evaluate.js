// The floor: merely evaluate each shard, as a browser would. Usage: node evaluate.js HTML
const fs = require("fs");
const path = require("path");

const search = path.join(process.argv[2], "search");
let entries = 0;
for (const name of fs.readdirSync(search).filter((name) => /_[0-9a-f]+\.js$/.test(name))) {
  entries += new Function(`${fs.readFileSync(path.join(search, name), "utf8")}; return searchData;`)().length;
}
console.log(entries);
