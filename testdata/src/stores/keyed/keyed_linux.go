package keyed

const onLinux = `CREATE TABLE only_on_linux (name TEXT PRIMARY KEY)`
