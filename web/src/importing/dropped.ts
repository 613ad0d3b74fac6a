/** A file with the folders that it was dropped in. */
export interface Dropped {
  path: string;
  file: File;
}

const isHidden = (name: string): boolean => name.startsWith('.');

/** From a chooser of files or of a folder. */
export const chosen = (files: Iterable<File>): Dropped[] =>
  [...files]
    .filter((file) => !file.webkitRelativePath.split('/').slice(1).some(isHidden))
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** The files as the body of a request, each named by its path. */
export function uploads(files: Dropped[]): { body: string; bodySerializer: () => FormData } {
  const form = new FormData();
  for (const { path, file } of files) form.append('file', file, path);
  return { body: '', bodySerializer: () => form };
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function dropped(transfer: DataTransfer): Promise<Dropped[]> {
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? within(entry) : Promise.resolve(chosen(file ? [file] : []));
  });
  return (await Promise.all(found)).flat();
}

async function within(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Dropped[] = [];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (children.length === 0) return files;
    for (const child of children) if (!isHidden(child.name)) files.push(...(await within(child)));
  }
}
