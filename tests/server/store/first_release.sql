-- A database as the first release wrote it. Every later one must open it; never edit it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE rooms (
	id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	invitation VARCHAR, 
	join_key VARCHAR, 
	listed DOUBLE, 
	owed DOUBLE, 
	due DOUBLE, 
	expires DOUBLE, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "rooms" VALUES('iyA_V5XrY5C3GYKU6e2P0O',9,NULL,'RrFHj-vLq_pUtuIgXvD-Ec',NULL,NULL,300.0,NULL,'{"format":1,"id":"iyA_V5XrY5C3GYKU6e2P0O","opponent":"friend","seats":[{"side":"second","secret_hash":"392823c70e57d52dfbb653c5e1d4ca62bc176ef590d7dc328440a72135d50eb1","computer":null,"name":"Zoë","earlier_points":0.0,"receipts":"8a5d1fc6bca6 93fdd9a55672 ab06bf035faf 5057fa90ab16 ","servers":[],"seen":20.0,"filling":false,"offered":["draw"],"remarks":21.0},{"side":"first","secret_hash":"415a1274dbcca1aeaf25918af4dc4f6f0f78008cc61580757d8939bb814a1778","computer":null,"name":"","earlier_points":1.0,"receipts":"71993ed9dd09 c1e0ab55b857 77ebdc2d3e95 72cb75c8bd83 ","servers":[],"seen":20.0,"filling":false,"offered":[],"remarks":21.0}],"game":{"rules":"pop-out","moves":"4 3 p4"},"seed":1404579600,"invitation":"WCQ9","join_key":"RrFHj-vLq_pUtuIgXvD-Ec","opened":0.0,"opened_wall":1800000000.0,"version":4,"revision":9,"round":2,"cancelled":false,"ending":null,"clock":{"control":{"minutes":5,"increment":3},"first":303.0,"second":300.0,"started":true,"running":"second","since":0.0},"offer":{"id":9,"kind":"draw","by":"second"},"chat":[{"number":1,"seat":1,"text":"hello"}],"moved":0.0,"touched":20.0}');
CREATE TABLE servers (
	id VARCHAR NOT NULL, 
	reported DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES('Dg2TLR1N',20.0);
INSERT INTO "servers" VALUES('at 20.0',20.0);
CREATE UNIQUE INDEX rooms_invitation ON rooms (invitation) WHERE invitation IS NOT NULL;
CREATE INDEX rooms_join_key ON rooms (join_key) WHERE join_key IS NOT NULL;
CREATE INDEX rooms_listed ON rooms (listed) WHERE listed IS NOT NULL;
CREATE INDEX rooms_owed ON rooms (owed) WHERE owed IS NOT NULL;
CREATE INDEX rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE INDEX rooms_expires ON rooms (expires) WHERE expires IS NOT NULL;
COMMIT;
