/** US Letter, in points, as Chrome prints. */
const PAPER = { width: 612, height: 792 };
const JPEG = { type: 'image/jpeg', quality: 0.9 };

/** Makes a PDF that holds nothing but a picture, cut into pages. */
export async function picturePdf(picture: OffscreenCanvas): Promise<Blob> {
  const { width } = picture;
  const scale = PAPER.width / width;
  const pageHeight = Math.floor(PAPER.height / scale);
  // Objects 1 and 2 are the catalog and the list of pages. Each page takes three more.
  const objects: BlobPart[][] = [];
  const pages: string[] = [];
  for (let top = 0; top < picture.height; top += pageHeight) {
    const height = Math.min(pageHeight, picture.height - top);
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.drawImage(picture, 0, -top);
    const id = 3 + objects.length;
    const [across, down] = [PAPER.width, height * scale];
    pages.push(`${id} 0 R`);
    objects.push(
      [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${PAPER.width} ${PAPER.height}] /Contents ${id + 1} 0 R /Resources << /XObject << /Picture ${id + 2} 0 R >> >> >>`,
      ],
      streamOf('', new Blob([`${across} 0 0 ${down.toFixed(2)} 0 ${(PAPER.height - down).toFixed(2)} cm /Picture Do`])),
      streamOf(
        `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
        await canvas.convertToBlob(JPEG),
      ),
    );
  }
  return fileOf([
    ['<< /Type /Catalog /Pages 2 0 R >>'],
    [`<< /Type /Pages /Count ${pages.length} /Kids [${pages.join(' ')}] >>`],
    ...objects,
  ]);
}

function streamOf(entries: string, data: Blob): BlobPart[] {
  return [`<< ${entries} /Length ${data.size} >>\nstream\n`, data, '\nendstream'];
}

function fileOf(objects: BlobPart[][]): Blob {
  let body = new Blob(['%PDF-1.4\n']);
  const size = objects.length + 1;
  let table = `xref\n0 ${size}\n0000000000 65535 f \n`;
  for (const [i, parts] of objects.entries()) {
    table += `${String(body.size).padStart(10, '0')} 00000 n \n`;
    body = new Blob([body, `${i + 1} 0 obj\n`, ...parts, '\nendobj\n']);
  }
  return new Blob([body, table, `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.size}\n%%EOF\n`]);
}
