-- Lengths and positions count code points.
SELECT length(c_varchar) AS a,
       octet_length(c_varchar) AS b,
       bit_length(c_varchar) AS c,
       length(c_varbinary) AS d,
       length(c_array) AS e,
       length(c_json) AS f
FROM all_types ORDER BY id;
a | b | c | d | e | f
5 | 5 | 40 | 3 | 3 | 7
3 | 10 | 80 | 0 | 0 | 2
NULL | NULL | NULL | NULL | NULL | NULL

SELECT upper('straße é') AS a, lower('ÀB_[Z@') AS b, initcap('hELLO wORLD-é x1y') AS c, reverse('a😀b') AS d;
a | b | c | d
STRAßE É | àb_[z@ | Hello World-É X1y | b😀a

SELECT substring('abcdef' FROM 2 FOR 3) AS a,
       substring('abcdef' FROM 5) AS b,
       substr('abc', 0, 2) AS c,
       substr('abc', -5, 3) AS d,
       substr('abc', -1) AS e,
       substr('abc', 2, 9223372036854775807) AS f;
a | b | c | d | e | f
bcd | ef | a | '' | abc | bc

SELECT substring('abc', 1, -1) AS a;
!error 22011 A substring cannot have the negative length -1

SELECT substring('foobar' FROM 'o.b') AS a, substring('foobar' FROM 'o(.)b') AS b, substring('foobar' FROM 'x') AS c;
a | b | c
oob | o | NULL

SELECT hex(substring(c_varbinary, 2)) AS a,
       hex(substring(c_varbinary, 0, 2)) AS b,
       position(X'FF' IN c_varbinary) AS c,
       hex(c_varbinary || X'00') AS d
FROM all_types ORDER BY id;
a | b | c | d
02FF | 01 | 3 | 0102FF00
'' | '' | 0 | 00
NULL | NULL | NULL | NULL

SELECT hex(substring(CAST(X'010203' AS BLOB), 2, 5)) AS a,
       octet_length(CAST(X'010203' AS BLOB)) AS b,
       md5(CAST(X'61' AS BLOB)) AS c;
a | b | c
0203 | 3 | 0cc175b9c0f1b6a831c399e269772661

SELECT trim('  a b  ') AS a,
       trim(LEADING 'xy' FROM 'yxax') AS b,
       trim(TRAILING FROM ' a ') AS c,
       trim(BOTH '😀' FROM '😀😁😀') AS d,
       btrim('xxaxx', 'x') AS e;
a | b | c | d | e
a b | ax |  a | 😁 | a

SELECT lpad('hi', 5, 'xy') AS a,
       rpad('hi', 5, '😀y') AS b,
       lpad('hello', 2) AS c,
       lpad('hi', 5, '') AS d,
       rpad('hi', -1) AS e,
       repeat('ab', 0) AS f;
a | b | c | d | e | f
xyxhi | hi😀y😀 | he | hi | '' | ''

SELECT overlay('abcdef' PLACING 'XY' FROM 2) AS a,
       overlay('abcdef' PLACING 'XY' FROM 2 FOR 0) AS b,
       overlay('abc' PLACING 'X' FROM 9) AS c,
       hex(overlay(X'0102FF' PLACING X'AA' FROM 2)) AS d;
a | b | c | d
aXYdef | aXYbcdef | abcX | 01AAFF

SELECT position('b' IN 'a😀b') AS a,
       locate('a', 'banana', 3) AS b,
       locate('', 'ab', 4) AS c,
       strpos('abc', '') AS d,
       instr('abc', 'x') AS e;
a | b | c | d | e
3 | 4 | 0 | 1 | 0

SELECT split_part('a,b,c', ',', -1) AS a,
       split_part('a,b,c', ',', -4) AS b,
       split_part('abc', '', 1) AS c,
       substring_index('a.b.c', '.', 2) AS d,
       substring_index('a.b.c', '.', -2) AS e,
       substring_index('a.b', '.', -9) AS f;
a | b | c | d | e | f
c | '' | abc | a.b | b.c | a.b

SELECT split_part('a', ',', 0) AS a;
!error 22023 split_part counts from 1, or from -1 at the end; 0 is no part

SELECT string_to_array('a,,b', ',', '') AS a,
       string_to_array('', ',') AS b,
       string_to_array('ab', NULL) AS c,
       string_to_array('ab', '') AS d,
       string_split('', ',') AS e;
a | b | c | d | e
[a, NULL, b] | [] | [a, b] | [ab] | ['']

-- || gives NULL for NULL, and concat skips it.
SELECT name || '#' || id AS a,
       name || salary AS b,
       concat(name, salary, NULL, TRUE) AS c,
       concat_ws('/', NULL, name, bonus, hired) AS d,
       concat_ws(NULL, name) AS e
FROM emp WHERE id IN (1, 6) ORDER BY id;
a | b | c | d | e
Ada#1 | Ada9000.00 | Ada9000.00true | Ada/0.2/2015-03-01 | NULL
Fay#6 | NULL | Faytrue | Fay/2023-12-31 | NULL

SELECT ascii('😀') AS a,
       ascii('') AS b,
       chr(128512) AS c,
       strip_accents('Crème brûlée') AS d,
       length(nfc_normalize('e' || chr(769))) AS e;
a | b | c | d | e
128512 | 0 | 😀 | Creme brulee | 1

SELECT chr(55296) AS a;
!error 22023 No Unicode character has the code 55296

SELECT soundex('Robert') AS a,
       soundex('Ashcraft') AS b,
       soundex('Tymczak') AS c,
       soundex('Pfister') AS d,
       difference('Anne', 'Andrew') AS e,
       levenshtein('kit😀en', 'sitting') AS f;
a | b | c | d | e | f
R163 | A261 | T522 | P236 | 2 | 4

SELECT format('%s has %L in %I, 100%%', 'Bo', 'it''s', 'My Table') AS a,
       format('%2$s %1$s %s', 'a', 'b') AS b,
       format('[%s][%L]', NULL, NULL) AS c,
       format('[%-4s][%4s]', 'a', 1) AS d;
a | b | c | d
Bo has 'it''s' in "My Table", 100% | b a b | [][NULL] | [a   ][   1]

SELECT printf('%05d %,.2f %x', 42, 1234.5, 255) AS a,
       format('{} and {}', 1, 'b') AS b,
       format('{1} {0:.2f}', 2.5, 'x') AS c,
       format('{:,}', 1234567) AS d,
       format('{{{}}}', 1) AS e;
a | b | c | d | e
00042 1,234.50 ff | 1 and b | x 2.50 | 1,234,567 | {1}

SELECT format('%s %s', 'a') AS a;
!error 22023 The template has no value for %s; write %% for a percent sign

SELECT format('%d', 'a') AS a;
!error 22023 %d cannot format a VARCHAR

SELECT quote_ident('ab') AS a,
       quote_ident('a"B') AS b,
       quote_literal('it''s') AS c,
       quote_literal(5) AS d,
       quote_nullable(NULL) AS e;
a | b | c | d | e
ab | "a""B" | 'it''s' | '5' | 'NULL'

SELECT sha1('a') AS a,
       length(sha512('a')) AS b,
       hex(255) AS c,
       to_hex(-1) AS d,
       bin(5) AS e,
       to_base64('hé') AS f,
       decode(from_base64('aMOp')) AS g,
       encode(decode('0aFF', 'hex'), 'base64') AS h;
a | b | c | d | e | f | g | h
86f7e437faa5a7fce15d1ddcb9eaeaea377667b8 | 128 | FF | ffffffffffffffff | 101 | aMOp | hé | Cv8=

SELECT hex(convert_to('é', 'LATIN1')) AS a, convert_from(X'C3A9', 'UTF8') AS b;
a | b
E9 | é

SELECT from_hex('abc') AS a;
!error 22023 The text is not valid hex

SELECT convert_from(X'FF', 'UTF8') AS a;
!error 22000 The bytes are not valid UTF8; hex() shows them

SELECT count(DISTINCT uuid()) AS ids, min(length(gen_random_uuid())) AS width FROM emp;
ids | width
8 | 36

-- JDBC escapes.
SELECT {fn ucase('a')} AS a,
       {fn lcase('A')} AS b,
       {fn insert('abcd', 2, 2, 'X')} AS c,
       {fn char(65)} AS d,
       {fn concat('a', {fn space(1)})} AS e,
       {fn locate('b', 'abc')} AS f,
       {fn left('abc', 2)} AS g;
a | b | c | d | e | f | g
A | a | aXd | A | 'a ' | 2 | ab

-- Absurd sizes and wrong types are errors.
SELECT repeat('x', 2000000000) AS a;
!error 53200 The results of repeat need more

SELECT lpad('x', 9223372036854775807, 'ab') AS a;
!error 53200 The results of lpad need more

SELECT replace(repeat('a', 100000), 'a', repeat('b', 100000)) AS a;
!error 53200 The results of replace need more

SELECT upper(1) AS a;
!error 42883 Function upper does not accept (INTEGER)

SELECT format('[{:^5}]', 'x') AS a, format('{:*>4}', 7) AS b, format('{:=+6}|{:#06x}|{:_}', 7, 255, 1234567) AS c, format('{:{}.{}f}', 2.5, 6, 2) AS d, format('{:é<4.2}', 'abc') AS e, format('{:.3} {:.1%}', 1234.5e0, 0.256) AS f, format('{{}}') AS g;
a | b | c | d | e | f | g
[  x  ] | ***7 | +    7|0x00ff|1_234_567 |   2.50 | abéé | 1.23e+03 25.6% | {}

SELECT printf('{} %d', 12) AS a, printf('%*d|%-*d|%.3d', 4, 1, 3, 2, 3) AS b, printf('%#o %#X %b %c %ld %x', 8, 255, 5, 65, 6, -1) AS c, printf('%g %G %#.3g %.1e', 100e0, 0.00001234e0, 1e0, 0e0) AS d, printf('%05f %a', 'inf'::DOUBLE, 1.5e0) AS e, printf('%s', NULL) AS f;
a | b | c | d | e | f
{} 12 |    1|2  |003 | 010 0XFF 101 A 6 ffffffffffffffff | 100 1.234E-05 1.00 0.0e+00 |   inf 0x1.8p+0 | NULL

-- A DOUBLE is rounded as it is stored, and a DECIMAL as it is written.
SELECT printf('%.2f %.2f %.0f %.20f', 1.005::DOUBLE, 0.125::DOUBLE, 2.5::DOUBLE, 0.1::DOUBLE) AS a, format('{:.2f} {:.2f}', 2.675::DOUBLE, 2.675) AS b, to_char(1.005::DOUBLE, '9.99') AS c, round(1.115::DOUBLE, 2) AS d, round(0.125::DOUBLE, 2) AS e;
a | b | c | d | e
1.00 0.12 2 0.10000000000000000555 | 2.67 2.68 |  1.00 | 1.11 | 0.13

SELECT format('{:q}', 1) AS a;
!error 22023 Unknown conversion {:q}; write {{ and }} for braces

SELECT printf('%99999999999d', 1) AS a;
!error 22023 The width and precision of %99999999999d must be integers up to 1000000
