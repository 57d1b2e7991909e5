/** Node never unloads a module, so a long-lived program gets only so many copies. */
const MAX_COPIES = 500;

let copies = 0;

/**
 * Imports a module anew. When a function has a single closure, V8 compiles the objects that it closes
 * over into the code as constants, which doubles the speed of a game loop. Calling one factory twice
 * loses that; two instances of the module keep it. The module's own imports are shared as usual.
 */
export async function freshCopy<Module>(url: URL, shared: Module): Promise<Module> {
  return copies < MAX_COPIES ? import(`${url.href}?copy=${++copies}`) : shared;
}
