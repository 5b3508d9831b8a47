import { TabulatorFull } from 'tabulator-tables';
import 'tabulator-tables/dist/css/tabulator.css';

// ?rows=N sets the size, ?page=N pages the grid, and ?wide draws only the columns in view.
const query = new URLSearchParams(location.search);
const fields = Array.from({ length: 13 }, (_, column) => `C${column}`);
const data = Array.from({ length: Number(query.get('rows')) }, (_, row) =>
  Object.fromEntries(fields.map((field, column) => [field, `r${row}c${column}`])),
);

new TabulatorFull(document.querySelector('main').appendChild(document.createElement('div')), {
  data,
  height: 360,
  columns: fields.map((field) => ({ field, title: field, width: 150 })),
  renderHorizontal: query.has('wide') ? 'virtual' : 'basic',
  pagination: query.has('page'),
  paginationSize: Number(query.get('page') ?? 100),
});
