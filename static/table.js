// Fills a chart's table in the browser, a part at a time: a map may have 50,000 songs.

const ROWS_AT_A_TIME = 200;

function addRow(section, cells, tag) {
  const row = section.insertRow();
  for (const text of cells) row.appendChild(document.createElement(tag)).textContent = text ?? "";
}

export function fillTable(details, columns, rows, cellsOf) {
  const [table, more] = ["table", "button"].map((tag) => details.querySelector(tag));
  table.replaceChildren();
  addRow(table.createTHead(), columns, "th");
  const body = table.createTBody();
  more.onclick = () => {
    const shown = body.rows.length;
    for (const row of rows.slice(shown, shown + ROWS_AT_A_TIME)) addRow(body, cellsOf(row), "td");
    more.hidden = body.rows.length === rows.length;
  };
  more.onclick();
}
