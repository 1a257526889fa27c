// What the composer keeps in the browser. When storage is full or forbidden, it lasts as long as the page.

const unsaved = new Map<string, string>();
const openFiles = new Map<string, Blob>();
const FILES = "files";

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function load<T>(name: string): T | null {
  return JSON.parse(unsaved.get(name) ?? localStorage.getItem(name) ?? "null");
}

export function save(name: string, value: unknown): void {
  const json = JSON.stringify(value);
  try {
    localStorage.setItem(name, json);
    unsaved.delete(name);
  } catch {
    localStorage.removeItem(name);
    unsaved.set(name, json);
  }
}

export function remove(name: string): void {
  localStorage.removeItem(name);
  unsaved.delete(name);
}

export function namesStartingWith(prefix: string): string[] {
  return [...Object.keys(localStorage), ...unsaved.keys()].filter((name) => name.startsWith(prefix));
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inFileStore<T>(ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  try {
    const opening = indexedDB.open("composer");
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    const database = await result(opening);
    const request = ask(database.transaction(FILES, "readwrite").objectStore(FILES));
    database.close();
    return await result(request);
  } catch {
    return undefined;
  }
}

export function saveFile(id: string, content: Blob): void {
  openFiles.set(id, content);
  inFileStore((store) => store.put(content, id));
}

export async function loadFile(id: string): Promise<Blob | undefined> {
  return openFiles.get(id) ?? (await inFileStore<Blob | undefined>((store) => store.get(id)));
}

export function removeFile(id: string): void {
  openFiles.delete(id);
  inFileStore((store) => store.delete(id));
}
