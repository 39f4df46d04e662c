// The tournaments on the page for finding people.

export {};
