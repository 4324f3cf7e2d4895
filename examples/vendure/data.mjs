export const account = { username: "admin", password: "lighthouse-42" };

export const settings = {
  defaultLanguage: "en",
  defaultZone: "Americas",
  countries: [
    { code: "US", name: "United States", zone: "Americas" },
    { code: "CA", name: "Canada", zone: "Americas" },
    { code: "IE", name: "Ireland", zone: "Europe" },
  ],
  taxRates: [
    { name: "Standard Tax", percentage: 20 },
    { name: "Reduced Tax", percentage: 10 },
  ],
  shippingMethods: [{ name: "Standard Shipping", price: 500 }],
  paymentMethods: [
    {
      name: "Invoice",
      handler: { code: "dummy-payment-handler", arguments: [{ name: "automaticSettle", value: "true" }] },
    },
  ],
  roles: [{ code: "packer", description: "Packer", permissions: ["ReadOrder", "UpdateOrder"] }],
  collections: [],
};

const products = { "Cast iron teapot": 4500, "Glass mug": 900, Rooibos: 650, Sencha: 1200 };
const customers = [
  ["Sample", "Buyer"],
  ["Test", "Shopper"],
];

/** Adds products, customers and two paid orders through the app's own API. */
export async function fillShop(url) {
  let token;
  async function mutate(name, args, fields = "__typename") {
    const response = await fetch(`${url}/admin-api`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ query: `mutation { ${name}${args && `(${args})`} { ${fields} } }` }),
    });
    token ??= response.headers.get("vendure-auth-token");
    const { data, errors } = await response.json();
    if (errors || data[name].__typename?.endsWith("Error"))
      throw new Error(`${name} gave ${JSON.stringify(errors ?? data)}.`);
    return data[name];
  }
  const named = (name, more = "") => `translations: [{ languageCode: en, name: "${name}" ${more} }]`;

  await mutate("login", `username: "${account.username}", password: "${account.password}"`);
  for (const [name, price] of Object.entries(products)) {
    const slug = name.toLowerCase().replaceAll(" ", "-");
    const text = named(name, `slug: "${slug}", description: ""`);
    const { id } = await mutate("createProduct", `input: { ${text} }`, "id");
    const variant = `productId: ${id}, sku: "${slug}", price: ${price}, stockOnHand: 40, ${named(name)}`;
    await mutate("createProductVariants", `input: [{ ${variant} }]`);
  }
  await mutate("createCustomerGroup", `input: { name: "Wholesale" }`);
  for (const [index, [first, last]] of customers.entries()) {
    const person = `firstName: "${first}", lastName: "${last}", emailAddress: "${last.toLowerCase()}@example.com"`;
    const address = `fullName: "${first} ${last}", streetLine1: "1 Main Street", city: "Springfield", countryCode: "US"`;
    const { id } = await mutate("createDraftOrder", "", "id");
    const order = `orderId: ${id}`;
    await mutate("setCustomerForDraftOrder", `${order}, input: { ${person} }`);
    await mutate("addItemToDraftOrder", `${order}, input: { productVariantId: ${index + 1}, quantity: 2 }`);
    await mutate("setDraftOrderShippingAddress", `${order}, input: { ${address} }`);
    await mutate("setDraftOrderShippingMethod", `${order}, shippingMethodId: 1`);
    await mutate("transitionOrderToState", `id: ${id}, state: "ArrangingPayment"`);
    await mutate("addManualPaymentToOrder", `input: { ${order}, method: "invoice", metadata: {} }`);
  }
}
