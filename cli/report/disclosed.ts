declare const disclosed: unique symbol;

/** A value with its secrets taken out. Only `disclose` makes one, and what writes or prints asks for one. */
export type Disclosed<Value> = Value extends undefined ? Value : Value & { readonly [disclosed]: true };
