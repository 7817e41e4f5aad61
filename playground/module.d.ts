/** The WebAssembly module in base 64. The build writes it into the page. */
declare const MODULE: string;
