/* WebAssembly has no pages to map, and so core/memo.c asks for no huge ones. */
