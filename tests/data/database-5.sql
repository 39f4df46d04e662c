BEGIN TRANSACTION;
CREATE TABLE admin_log (
	id INTEGER NOT NULL, 
	made DOUBLE NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "admin_log" VALUES(1,1800000000.0,'Done: silence #3.');
CREATE TABLE blocks (
	profile BIGINT NOT NULL, 
	blocked BIGINT NOT NULL, 
	name VARCHAR NOT NULL, 
	PRIMARY KEY (profile, blocked), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE, 
	FOREIGN KEY(blocked) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "blocks" VALUES(1,3,'Cy');
CREATE TABLE fourfold_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT fourfold_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "fourfold_version" VALUES('0005');
CREATE TABLE games (
	number INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	room VARCHAR NOT NULL, 
	first_secret VARCHAR NOT NULL, 
	second_secret VARCHAR NOT NULL, 
	ended DOUBLE NOT NULL, 
	game TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (id)
);
INSERT INTO "games" VALUES(1,'T9KDZbTS427nTu--esc4UU','Wjs651KWp5oLdmkvXwv3xu','7e03b259b8e20a6229a0cfe28bc11659dfb5de989e015ed252a9ee43b3b4f07d','0a9d78ff62f7ed1cb6ce23ee8abe50f33cf2ca778178c7004d1df6d508668712',1800000000.0,'{"format":1,"rules":"pop-out","title":"Pop Out","moves":"1 2 1 2 1 2 1","round":1,"first":{"name":"Ann","computer":null,"kind":"named","profile":1},"second":{"name":"Bo","computer":null,"kind":"bot","profile":2},"rated":true,"clock":null,"outcome":{"winner":"first","reason":"line","explanation":"with four in a row"}}');
CREATE TABLE mail_addresses (
	profile BIGINT NOT NULL, 
	address VARCHAR NOT NULL, 
	kinds VARCHAR NOT NULL, 
	language VARCHAR NOT NULL, 
	confirmed BOOLEAN NOT NULL, 
	unsubscribe VARCHAR NOT NULL, 
	PRIMARY KEY (profile), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE, 
	UNIQUE (unsubscribe)
);
INSERT INTO "mail_addresses" VALUES(1,'45e28cde@people.example','turn','en',1,'b676327698ecefbfb7d2d63fb943bfa3');
CREATE TABLE mail_keys (
	token VARCHAR NOT NULL, 
	profile BIGINT NOT NULL, 
	purpose VARCHAR NOT NULL, 
	bound VARCHAR NOT NULL, 
	uses INTEGER NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY (token), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "mail_keys" VALUES('cc94099300e03820c1081a0c35326316b7a17ce3ee125007a67e7f13f603e5e5',1,'confirm','45e28cde@people.example',0,1800086400.0);
INSERT INTO "mail_keys" VALUES('657a96d9a527eb26527dc38ba57d82ebc627d52867e75515c324bccaf5ec80f4',1,'reply','Ep5ThjdefwsRgFu5rYYKlI 1',0,1805184000.0);
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	profile BIGINT NOT NULL, 
	channel VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	room VARCHAR NOT NULL, 
	detail VARCHAR NOT NULL, 
	made DOUBLE NOT NULL, 
	due DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "notices" VALUES(2,1,'mail','turn','Ep5ThjdefwsRgFu5rYYKlI','',0.0,10.0,1);
CREATE TABLE open_seats (
	room VARCHAR NOT NULL, 
	secret VARCHAR NOT NULL, 
	profile BIGINT NOT NULL, 
	PRIMARY KEY (room, secret), 
	FOREIGN KEY(room) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "open_seats" VALUES('Ep5ThjdefwsRgFu5rYYKlI','13b0f19706ae34ba6276a1fc5d93d182cbe982119e6908f824ca80703cf286d4',2);
INSERT INTO "open_seats" VALUES('Ep5ThjdefwsRgFu5rYYKlI','f660c72a063619babee1b0d86683d77f6cd1cbd855d0d3945140dda13945f671',1);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	subscriber VARCHAR NOT NULL, 
	due DOUBLE NOT NULL, 
	fact TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE profile_games (
	profile BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	side VARCHAR NOT NULL, 
	rated BOOLEAN NOT NULL, 
	PRIMARY KEY (profile, number), 
	FOREIGN KEY(number) REFERENCES games (number) ON DELETE CASCADE
);
INSERT INTO "profile_games" VALUES(2,1,'second',1);
INSERT INTO "profile_games" VALUES(1,1,'first',1);
CREATE TABLE profiles (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR, 
	skeleton VARCHAR, 
	password VARCHAR, 
	bot BOOLEAN NOT NULL, 
	silenced BOOLEAN NOT NULL, 
	banned BOOLEAN NOT NULL, 
	created DOUBLE NOT NULL, 
	seen DOUBLE NOT NULL, 
	holiday_until DOUBLE NOT NULL, 
	holiday_year INTEGER NOT NULL, 
	holiday_taken INTEGER NOT NULL
);
INSERT INTO "profiles" VALUES(1,'Ann','ann','$argon2id$v=19$m=19456,t=2,p=1$iNN4GSABKvn4Y/AMvbNM6w$pzh+IEDU1/ikMkamSCFyEgVM2uo7rC9DoMkp0nMLlis',0,0,0,1800000000.0,1800000000.0,172800.0,2027,2);
INSERT INTO "profiles" VALUES(2,'Bo','bo','$argon2id$v=19$m=19456,t=2,p=1$F0pH+pINXOpw1aieTha4NA$Q1jw1YJ8qiLwtQhdubumd2DKlEicfwsz3O/ZgsVnlaw',1,0,0,1800000000.0,1800000000.0,0.0,0,0);
INSERT INTO "profiles" VALUES(3,'Cy','cy','$argon2id$v=19$m=19456,t=2,p=1$ZA4xz+ekEvjuLHZT7CIsFQ$K3HNDeQyGBGybQqTQqaEZULThvZyEUP4fFjFn2qxlqc',0,1,0,1800000000.0,1800000000.0,0.0,0,0);
CREATE TABLE push_subscriptions (
	id VARCHAR NOT NULL, 
	profile BIGINT NOT NULL, 
	sign_in VARCHAR NOT NULL, 
	subscription VARCHAR NOT NULL, 
	kinds VARCHAR NOT NULL, 
	language VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE, 
	FOREIGN KEY(sign_in) REFERENCES sign_ins (token) ON DELETE CASCADE
);
CREATE TABLE rating_changes (
	profile BIGINT NOT NULL, 
	rules VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	game VARCHAR NOT NULL, 
	rating DOUBLE NOT NULL, 
	change DOUBLE NOT NULL, 
	ended DOUBLE NOT NULL, 
	PRIMARY KEY (profile, rules, number), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "rating_changes" VALUES(1,'pop-out',1,'T9KDZbTS427nTu--esc4UU',1.66231089390629790608e+03,1.62310893906297906141e+02,1800000000.0);
INSERT INTO "rating_changes" VALUES(2,'pop-out',1,'T9KDZbTS427nTu--esc4UU',1.33768910609370209388e+03,-1.62310893906297906141e+02,1800000000.0);
CREATE TABLE ratings (
	profile BIGINT NOT NULL, 
	rules VARCHAR NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	played DOUBLE NOT NULL, 
	ranked DOUBLE NOT NULL, 
	PRIMARY KEY (profile, rules), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "ratings" VALUES(1,'pop-out',1.66231089390629790608e+03,2.90318963717980466293e+02,5.99996753723381417988e-02,1,1800000000.0,0.0);
INSERT INTO "ratings" VALUES(2,'pop-out',1.33768910609370209388e+03,2.90318963717980466293e+02,5.99996753723381417988e-02,1,1800000000.0,0.0);
CREATE TABLE reports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	reporter BIGINT NOT NULL, 
	accused BIGINT NOT NULL, 
	name VARCHAR NOT NULL, 
	room VARCHAR, 
	text TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	made DOUBLE NOT NULL, 
	FOREIGN KEY(reporter) REFERENCES profiles (id) ON DELETE CASCADE, 
	FOREIGN KEY(accused) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "reports" VALUES(1,1,2,'Bo',NULL,'Too fast','',1800000000.0);
CREATE TABLE reviews (
	id VARCHAR NOT NULL, 
	used DOUBLE NOT NULL, 
	size INTEGER NOT NULL, 
	review TEXT NOT NULL, 
	PRIMARY KEY (id)
);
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
INSERT INTO "rooms" VALUES('Wjs651KWp5oLdmkvXwv3xu',8,NULL,'ypQ4KQk-uuykfhZzVBylMN',NULL,NULL,NULL,31536000.0,'{"format":2,"id":"Wjs651KWp5oLdmkvXwv3xu","opponent":"friend","seats":[{"side":"first","secret_hash":"7e03b259b8e20a6229a0cfe28bc11659dfb5de989e015ed252a9ee43b3b4f07d","computer":null,"name":"Ann","earlier_points":0.0,"receipts":"dfc378b4b62f 95f07f6e2331 9bcd9becff44 75684ddc57e1 ","servers":[],"seen":0.0,"filling":false,"offered":[],"remarks":0.0,"profile":1,"kind":"named","holiday_until":0.0,"unread":false,"turned_up":true},{"side":"second","secret_hash":"0a9d78ff62f7ed1cb6ce23ee8abe50f33cf2ca778178c7004d1df6d508668712","computer":null,"name":"Bo","earlier_points":0.0,"receipts":"1169690543c3 f97e395280c2 cafd85942513 ","servers":[],"seen":0.0,"filling":false,"offered":[],"remarks":0.0,"profile":2,"kind":"bot","holiday_until":0.0,"unread":false,"turned_up":true}],"game":{"rules":"pop-out","moves":"1 2 1 2 1 2 1"},"seed":883406978,"invitation":"BMNX","join_key":"ypQ4KQk-uuykfhZzVBylMN","opened":0.0,"opened_wall":1800000000.0,"version":7,"revision":8,"round":1,"cancelled":false,"closure":"cancelled","both_moved":true,"filled_from":null,"ending":null,"clock":null,"offer":null,"last_offer":null,"chat":[],"rated":true,"challenged":null,"fixture":null,"moved":0.0,"touched":0.0}');
INSERT INTO "rooms" VALUES('Ep5ThjdefwsRgFu5rYYKlI',4,NULL,'YgpSLTmclUC4wo1gceeTuv',NULL,NULL,432000.0,NULL,'{"format":2,"id":"Ep5ThjdefwsRgFu5rYYKlI","opponent":"friend","seats":[{"side":"first","secret_hash":"13b0f19706ae34ba6276a1fc5d93d182cbe982119e6908f824ca80703cf286d4","computer":null,"name":"Bo","earlier_points":0.0,"receipts":"794beb7ca58b ","servers":[],"seen":0.0,"filling":false,"offered":[],"remarks":0.0,"profile":2,"kind":"bot","holiday_until":0.0,"unread":true,"turned_up":true},{"side":"second","secret_hash":"f660c72a063619babee1b0d86683d77f6cd1cbd855d0d3945140dda13945f671","computer":null,"name":"Ann","earlier_points":0.0,"receipts":"8ff6cee1e404 ","servers":[],"seen":0.0,"filling":false,"offered":[],"remarks":1.0,"profile":1,"kind":"named","holiday_until":172800.0,"unread":false,"turned_up":true}],"game":{"rules":"pop-out","start":"7/7/7/7/7/3ry2 r","moves":"4"},"seed":794476972,"invitation":"PRGR","join_key":"YgpSLTmclUC4wo1gceeTuv","opened":0.0,"opened_wall":1800000000.0,"version":1,"revision":4,"round":1,"cancelled":false,"closure":"cancelled","both_moved":false,"filled_from":null,"ending":null,"clock":{"control":{"days":3},"first":259200.0,"second":259200.0,"started":true,"running":"second","since":172800.0,"free_plies":1},"offer":null,"last_offer":null,"chat":[{"number":1,"seat":1,"text":"Hello"}],"rated":false,"challenged":null,"fixture":null,"moved":0.0,"touched":0.0}');
INSERT INTO "rooms" VALUES('2KDjwV8JxyZnemwhHXWw9W',0,NULL,NULL,NULL,NULL,120.0,NULL,'{"format":2,"id":"2KDjwV8JxyZnemwhHXWw9W","opponent":"friend","seats":[{"side":"first","secret_hash":"5f12fb6b2bdcab6237fbc4d8533ac64866c4e5566a0618993730747da9f9ebed","computer":null,"name":"Y","earlier_points":0.0,"receipts":"","servers":[],"seen":0.0,"filling":false,"offered":[],"remarks":0.0,"profile":null,"kind":"guest","holiday_until":0.0,"unread":false,"turned_up":false},{"side":"second","secret_hash":"2395bab5bfc41e1cccfedc481827b2ce6ebcb28268ef093f33082543d18bba85","computer":null,"name":"X","earlier_points":0.0,"receipts":"","servers":[],"seen":0.0,"filling":false,"offered":[],"remarks":0.0,"profile":null,"kind":"guest","holiday_until":0.0,"unread":false,"turned_up":false}],"game":{"rules":"pop-out","moves":""},"seed":1454761527,"invitation":null,"join_key":null,"opened":0.0,"opened_wall":1800000000.0,"version":0,"revision":0,"round":1,"cancelled":false,"closure":"cancelled","both_moved":false,"filled_from":null,"ending":null,"clock":null,"offer":null,"last_offer":null,"chat":[],"rated":false,"challenged":null,"fixture":{"tournament":"H3w-RDwxxW_e6TbgKL93eZ","wait":120.0,"chat":true,"paused":false},"moved":0.0,"touched":0.0}');
CREATE TABLE seeks (
	secret VARCHAR NOT NULL, 
	profile BIGINT NOT NULL, 
	name VARCHAR NOT NULL, 
	rules VARCHAR NOT NULL, 
	clock VARCHAR NOT NULL, 
	rated BOOLEAN NOT NULL, 
	status VARCHAR NOT NULL, 
	room VARCHAR, 
	since DOUBLE NOT NULL, 
	asked DOUBLE NOT NULL, 
	PRIMARY KEY (secret), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE
);
CREATE TABLE servers (
	id VARCHAR NOT NULL, 
	reported DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES('Cw7Mvecw',0.0);
CREATE TABLE sign_ins (
	token VARCHAR NOT NULL, 
	profile BIGINT NOT NULL, 
	created DOUBLE NOT NULL, 
	PRIMARY KEY (token), 
	FOREIGN KEY(profile) REFERENCES profiles (id) ON DELETE CASCADE
);
INSERT INTO "sign_ins" VALUES('f948960ced6f2aa5a85c57d3ecdb5b4464772f0005443054703e4217af032bc3',1,1800000000.0);
INSERT INTO "sign_ins" VALUES('afeb82b7b7936e88285ad8e50f10b189c34bd102c38256293a302bae4c1fcc84',2,1800000000.0);
INSERT INTO "sign_ins" VALUES('b95438ca5d4d2e34a9ff8427927cd695759b90abea6294dc5762e1e1413939c3',3,1800000000.0);
CREATE TABLE site_keys (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "site_keys" VALUES('push','ida3iWPgfgvSE4Csa99j8veayTtC02_G1lvUSaDVOkc');
CREATE TABLE tournament_parts (
	tournament VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	profile BIGINT, 
	state TEXT NOT NULL, 
	PRIMARY KEY (tournament, kind, number)
);
INSERT INTO "tournament_parts" VALUES('H3w-RDwxxW_e6TbgKL93eZ','entrant',0,1,NULL,'{"name":"X","secret_hash":"2395bab5bfc41e1cccfedc481827b2ce6ebcb28268ef093f33082543d18bba85","profile":null,"kind":"guest","late":false,"paper":false,"vacant":false,"withdrawn":false,"struck":false}');
INSERT INTO "tournament_parts" VALUES('H3w-RDwxxW_e6TbgKL93eZ','entrant',1,2,NULL,'{"name":"Y","secret_hash":"5f12fb6b2bdcab6237fbc4d8533ac64866c4e5566a0618993730747da9f9ebed","profile":null,"kind":"guest","late":false,"paper":false,"vacant":false,"withdrawn":false,"struck":false}');
INSERT INTO "tournament_parts" VALUES('H3w-RDwxxW_e6TbgKL93eZ','match',0,3,NULL,'{"round":1,"first":1,"second":0,"leg":1,"room":"2KDjwV8JxyZnemwhHXWw9W","result":null,"basis":null,"game":null}');
INSERT INTO "tournament_parts" VALUES('H3w-RDwxxW_e6TbgKL93eZ','match',1,3,NULL,'{"round":1,"first":0,"second":1,"leg":2,"room":null,"result":null,"basis":null,"game":null}');
CREATE TABLE tournaments (
	id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	code VARCHAR, 
	listed DOUBLE, 
	due DOUBLE, 
	expires DOUBLE, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES('H3w-RDwxxW_e6TbgKL93eZ',3,'3HXNR',NULL,NULL,31536000.0,'{"format":1,"terms":{"name":"","rules":"pop-out","title":"Pop Out","system":"swiss","games":2,"clock":null,"wait":120.0,"rated":false,"listed":false},"code":"3HXNR","organiser_hash":"2292989464459806e4373f9fb23f2040c07f0c69497c02229eb1f84b00ff5767","seed":"roC-8JVqjokkczfa7t_GRkeNPyJ0XfApaI4ASItDb6Q","rounds":1,"computer":null,"computer_entered":false,"automatic":false,"chat":true,"latecomers":false,"paused":false,"stage":"playing","round":1,"due":null,"unpairable":false,"reserve":[],"receipts":["32cfca1b9235"],"opened":0.0,"touched":0.0}');
CREATE UNIQUE INDEX rooms_invitation ON rooms (invitation) WHERE invitation IS NOT NULL;
CREATE INDEX rooms_join_key ON rooms (join_key) WHERE join_key IS NOT NULL;
CREATE INDEX rooms_listed ON rooms (listed) WHERE listed IS NOT NULL;
CREATE INDEX rooms_owed ON rooms (owed) WHERE owed IS NOT NULL;
CREATE INDEX rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE INDEX rooms_expires ON rooms (expires) WHERE expires IS NOT NULL;
CREATE INDEX reviews_used ON reviews (used, size);
CREATE INDEX outbox_subscriber ON outbox (subscriber, id);
CREATE INDEX games_room ON games (room, number);
CREATE INDEX games_ended ON games (ended);
CREATE UNIQUE INDEX tournaments_code ON tournaments (code) WHERE code IS NOT NULL;
CREATE INDEX tournaments_listed ON tournaments (listed) WHERE listed IS NOT NULL;
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE INDEX tournaments_expires ON tournaments (expires) WHERE expires IS NOT NULL;
CREATE INDEX tournament_parts_revision ON tournament_parts (tournament, revision);
CREATE INDEX tournament_parts_profile ON tournament_parts (profile) WHERE profile IS NOT NULL;
CREATE INDEX profiles_seen ON profiles (bot, seen);
CREATE UNIQUE INDEX profiles_skeleton ON profiles (skeleton) WHERE skeleton IS NOT NULL;
CREATE INDEX sign_ins_profile ON sign_ins (profile);
CREATE INDEX blocks_blocked ON blocks (blocked);
CREATE INDEX open_seats_profile ON open_seats (profile);
CREATE INDEX profile_games_rated ON profile_games (profile, rated, number);
CREATE INDEX profile_games_number ON profile_games (number);
CREATE INDEX ratings_ranked ON ratings (rules, ranked);
CREATE INDEX seeks_pool ON seeks (status, rules, clock);
CREATE INDEX seeks_profile ON seeks (profile);
CREATE INDEX reports_reporter ON reports (reporter);
CREATE INDEX reports_accused ON reports (accused);
CREATE INDEX push_subscriptions_profile ON push_subscriptions (profile);
CREATE INDEX push_subscriptions_sign_in ON push_subscriptions (sign_in);
CREATE INDEX notices_due ON notices (due);
CREATE INDEX notices_room ON notices (room);
CREATE INDEX notices_profile ON notices (profile);
CREATE INDEX mail_keys_profile ON mail_keys (profile);
CREATE INDEX mail_keys_expires ON mail_keys (expires);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('profiles',3);
INSERT INTO "sqlite_sequence" VALUES('notices',2);
INSERT INTO "sqlite_sequence" VALUES('reports',1);
COMMIT;
