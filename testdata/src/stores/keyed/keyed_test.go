package keyed

const inTests = `CREATE TABLE only_in_tests (name TEXT PRIMARY KEY)`
