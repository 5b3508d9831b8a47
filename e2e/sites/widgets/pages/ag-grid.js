import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

// ?rows=N sets the size, ?page=N pages the grid, and ?lazy fetches its rows in blocks.
const query = new URLSearchParams(location.search);
const count = Number(query.get('rows'));
const fields = Array.from({ length: Number(query.get('columns') ?? 13) }, (_, column) => `C${column}`);
const rows = Array.from({ length: count }, (_, row) =>
  Object.fromEntries(fields.map((field, column) => [field, `r${row}c${column}`])),
);
const pinned = { C0: 'left', C12: 'right' };
const datasource = {
  getRows: ({ startRow, endRow, successCallback }) =>
    setTimeout(() => successCallback(rows.slice(startRow, endRow), endRow >= count ? count : undefined), 300),
};

ModuleRegistry.registerModules([AllCommunityModule]);
const holder = document.querySelector('main').appendChild(document.createElement('div'));
holder.style.height = '420px';
createGrid(holder, {
  columnDefs: fields.map((field) => ({ field, headerName: field, width: 150, pinned: pinned[field], filter: true })),
  defaultColDef: { floatingFilter: query.has('lazy') },
  ...(query.has('lazy') ? { rowModelType: 'infinite', cacheBlockSize: 40, datasource } : { rowData: rows }),
  pagination: query.has('page'),
  paginationPageSize: Number(query.get('page') ?? 100),
  paginationPageSizeSelector: false,
});
