-- The catalogue. Amounts are in major units, as their sources give them. In a key, '' stands for
-- "any": the list price's account, or the country of a default rule.
--
-- Every fact has `as_of`, when a source last stated it, and `version`, the catalogue's version when
-- its value last changed.

-- One row for each tenant. An import and a quote's commit both lock it first, so a commit sees no
-- fact change and none appear, which locks on the facts' own rows could not promise.
CREATE TABLE catalogues (
    tenant text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL DEFAULT 0,
    listing bigint NOT NULL DEFAULT 0,  -- the version when what is on sale, or its name, changed
    last_number bigint NOT NULL DEFAULT 0  -- of the tenant's quotes
) WITH (fillfactor = 20);

CREATE TABLE products (
    tenant text COLLATE "C",
    sku text COLLATE "C",
    id text COLLATE "C",
    name text,
    name_key text COLLATE "C",
    aliases text[] NOT NULL,
    cost numeric,
    currency text,
    tax_rate_bps integer,
    tax_code text,
    active boolean,
    withdrawn_on date,
    search_text text NOT NULL,
    version bigint NOT NULL,
    as_of timestamptz NOT NULL,
    PRIMARY KEY (tenant, sku)
);
CREATE INDEX products_by_id ON products (id, tenant) WHERE id IS NOT NULL;
CREATE INDEX products_by_name ON products (name_key, tenant) WHERE name_key IS NOT NULL;

-- A price or a stock level is linked by 'sku', or waits under an 'id' or a 'name' for its product.
CREATE TABLE prices (
    tenant text COLLATE "C",
    linked_by text COLLATE "C",
    product text COLLATE "C",
    account text COLLATE "C",
    currency text COLLATE "C",
    min_quantity integer,
    unit_price numeric CHECK (unit_price > 0),
    valid_from date,
    valid_until date,
    version bigint NOT NULL,
    as_of timestamptz NOT NULL,
    PRIMARY KEY (tenant, linked_by, product, account, currency, min_quantity)
);
CREATE INDEX account_prices ON prices (account, tenant) WHERE account <> '';

CREATE TABLE stock (
    tenant text COLLATE "C",
    linked_by text COLLATE "C",
    product text COLLATE "C",
    location text COLLATE "C",
    quantity integer NOT NULL,
    version bigint NOT NULL,
    as_of timestamptz NOT NULL,
    PRIMARY KEY (tenant, linked_by, product, location)
);

CREATE TABLE tax_rates (
    tenant text COLLATE "C",
    tax_code text COLLATE "C",
    country text COLLATE "C",
    rate_bps integer NOT NULL,
    version bigint NOT NULL,
    as_of timestamptz NOT NULL,
    PRIMARY KEY (tenant, country, tax_code)
);

CREATE TABLE credit_limits (
    tenant text COLLATE "C",
    account text COLLATE "C",
    "limit" numeric,
    balance numeric,
    currency text,
    on_hold boolean,
    version bigint NOT NULL,
    as_of timestamptz NOT NULL,
    PRIMARY KEY (tenant, account)
);

CREATE TABLE shipping_rules (
    tenant text COLLATE "C",
    country text COLLATE "C",
    allowed boolean,
    fee numeric,
    free_from numeric,
    currency text,
    days integer,
    version bigint NOT NULL,
    as_of timestamptz NOT NULL,
    PRIMARY KEY (tenant, country)
);

CALL isolate_tenants('catalogues');
CALL isolate_tenants('products');
CALL isolate_tenants('prices');
CALL isolate_tenants('stock');
CALL isolate_tenants('tax_rates');
CALL isolate_tenants('credit_limits');
CALL isolate_tenants('shipping_rules');

-- The one definition of what may be quoted today (UTC).
CREATE VIEW products_on_sale WITH (security_invoker) AS
SELECT tenant, sku, coalesce(name, sku) AS name, search_text,
       cost, currency AS cost_currency, tax_rate_bps, tax_code
FROM products
WHERE active IS NOT false AND coalesce(withdrawn_on > (now() AT TIME ZONE 'UTC')::date, true);

CREATE VIEW prices_in_force WITH (security_invoker) AS
SELECT tenant, product AS sku, account, currency, min_quantity, unit_price, version, as_of
FROM prices
WHERE linked_by = 'sku' AND unit_price IS NOT NULL
  AND coalesce(valid_from <= (now() AT TIME ZONE 'UTC')::date, true)
  AND coalesce(valid_until >= (now() AT TIME ZONE 'UTC')::date, true);

GRANT SELECT, INSERT, UPDATE
    ON catalogues, products, prices, stock, tax_rates, credit_limits, shipping_rules
    TO dealwright_quoting;
GRANT DELETE ON prices, stock TO dealwright_quoting;
GRANT SELECT ON products, prices, stock, tax_rates, products_on_sale, prices_in_force
    TO dealwright_pricing, dealwright_quoting;
