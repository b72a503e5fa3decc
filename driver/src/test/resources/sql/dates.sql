-- Arithmetic.
SELECT DATE '2024-01-31' + 1 a, DATE '2024-01-31' + INTERVAL '1' MONTH b, DATE '2024-03-01' - INTERVAL '1' DAY c,
  DATE '2024-03-01' - INTERVAL '1' HOUR d, DATE '2024-03-01' - DATE '2023-03-01' e, DATE '2024-03-01' + TIME '10:00:00' f;
a | b | c | d | e | f
2024-02-01 | 2024-02-29 | 2024-02-29 | 2024-02-29 23:00:00 | 366 | 2024-03-01 10:00:00

SELECT c_nanos + INTERVAL '0.000000001' SECOND a, c_nanos - INTERVAL '1 year 2 days' b, c_time - INTERVAL '8' HOUR c, c_timestamp + '1 week' d FROM all_types WHERE id < 3 ORDER BY id;
a | b | c | d
2030-05-06 07:08:09.12345679 | 2029-05-04 07:08:09.123456789 | 23:08:09.123456 | 2030-05-13 07:08:09.000001
1970-01-01 00:00:00 | 1968-12-29 23:59:59.999999999 | 16:00:00 | 1500-01-08 00:00:00

SELECT c_nanos - c_timestamp a, c_interval * 2.5 b, c_interval / 2 c, -c_interval d, c_interval / INTERVAL '0.5' SECOND e FROM all_types WHERE id = 1;
a | b | c | d | e
00:00:00.123455789 | 2 days 17:07:41.25 | 13:01:32.25 | -1 day -02:03:04.5 | 187569.0

SELECT INTERVAL '1-2' YEAR TO MONTH a, INTERVAL '-1 02:03:04.5' DAY TO SECOND b, INTERVAL '10:30' MINUTE TO SECOND c, INTERVAL '1' YEAR / 4 d;
a | b | c | d
1 year 2 months | -1 day -02:03:04.5 | 00:10:30 | 3 months

SELECT hired + INTERVAL (id) DAY a, hired + to_hours(id) b FROM emp WHERE id = 3;
a | b
2020-03-03 | 2020-02-29 03:00:00

SELECT c_nanos + INTERVAL '300' YEAR FROM all_types;
!error 22008 Value 2330-05-06T07:08:09.123456789 is out of range for TIMESTAMP(9)

SELECT INTERVAL '1' MONTH / 2;
!error 22008 An INTERVAL YEAR TO MONTH cannot hold a fraction of a month; use an interval of days

SELECT hired + hired FROM emp;
!error 42883 Operator + does not accept (DATE, DATE); add a CAST

SELECT hired + CAST('1 month' AS INTERVAL) a, hired - '1 year 2 days' b, hired - '20200228' c, hired + '2' d FROM emp WHERE id = 3;
a | b | c | d
2020-03-29 | 2019-02-26 | 1 | 2020-03-02

-- Fields.
SELECT EXTRACT(SECOND FROM c_nanos) a, EXTRACT(MILLISECOND FROM c_nanos) b, EXTRACT(EPOCH FROM c_nanos) c, second(c_nanos) d,
  epoch_ms(c_nanos) e, epoch_ns(c_nanos) f FROM all_types WHERE id < 3 ORDER BY id;
a | b | c | d | e | f
9.123456789 | 9123.456789 | 1904281689.123456789 | 9 | 1904281689123 | 1904281689123456789
59.999999999 | 59999.999999 | -0.000000001 | 59 | -1 | -1

SELECT f, date_part(f, TIMESTAMP '2021-01-03 18:00:00') a FROM (VALUES ('isoyear'), ('week'), ('dow'), ('julian'), ('century'), (NULL)) v(f);
f | a
isoyear | 2020.000000000
week | 53.000000000
dow | 0.000000000
julian | 2459218.750000000
century | 21.000000000
NULL | NULL

SELECT EXTRACT(DAY FROM c_interval) a, EXTRACT(HOUR FROM c_interval) b, EXTRACT(EPOCH FROM c_interval) c, EXTRACT(MONTH FROM INTERVAL '14' MONTH) d FROM all_types WHERE id = 1;
a | b | c | d
1 | 2 | 93784.500000 | 2

SELECT {fn dayofweek(hired)} a, {fn dayname(hired)} b, {fn monthname(hired)} c, {fn week(hired)} d,
  {fn timestampadd(SQL_TSI_MONTH, 2, hired)} e, {fn timestampdiff(SQL_TSI_DAY, hired, {d '2024-01-02'})} f FROM emp WHERE id = 6;
a | b | c | d | e | f
1 | Sunday | December | 52 | 2024-02-29 | 2

SELECT date_part('fortnight', hired) FROM emp;
!error 22023 Unknown field 'fortnight'; use one such as 'year', 'month', 'day', 'dow', 'hour' or 'epoch'

SELECT EXTRACT(YEAR FROM c_time) FROM all_types;
!error 22023 A TIME has no field year

SELECT EXTRACT(YEAR FROM age(DATE '2001-04-10', DATE '1957-06-13')) a, EXTRACT(MONTH FROM age(DATE '2001-04-10', DATE '1957-06-13')) b,
  EXTRACT(DAY FROM age(DATE '2001-04-10', DATE '1957-06-13')) c, age(DATE '2001-04-10', DATE '2000-01-10') d;
a | b | c | d
43 | 9 | 27 | 1 year 3 months

SELECT age(DATE '2001-04-10', DATE '1957-06-13');
!error 22008 An age of months and days fits no interval type; use EXTRACT(field FROM age(...)), or subtract the timestamps

SELECT age(DATE '2018-01-02', DATE '2000-01-01') > INTERVAL '18' YEAR a, age(DATE '2017-12-30', DATE '2000-01-01') < '18 years' b,
  INTERVAL '31' DAY > INTERVAL '1' MONTH c, INTERVAL '32' DAY = '1 month 2 days' d;
a | b | c | d
true | true | true | true

SELECT hired + id * INTERVAL '1' DAY a, hired + -INTERVAL '1' WEEK b, to_char(INTERVAL '-36.5' HOUR, 'HH24:MI') c,
  to_char(INTERVAL '36' HOUR, 'FMDD HH24') d FROM emp WHERE id = 3;
a | b | c | d
2020-03-03 | 2020-02-22 | -36:30 | 1 12

-- Periods.
SELECT date_trunc('quarter', hired) a, date_trunc('century', hired) b, last_day(hired) c, time_bucket(INTERVAL '2' WEEK, hired) d FROM emp WHERE id = 2;
a | b | c | d
2018-07-01 | 2001-01-01 | 2018-07-31 | 2018-07-09

SELECT date_bin('15 minutes', TIMESTAMP '2020-02-11 15:44:17', TIMESTAMP '2001-01-01 00:02:30') a, date_trunc('hour', INTERVAL '1 day 02:30:00') b;
a | b
2020-02-11 15:32:30 | 1 day 02:00:00

SELECT date_bin(INTERVAL '0' DAY, c_timestamp) FROM all_types;
!error 22023 The width of a bin must be greater than zero

SELECT date_diff('year', DATE '2020-12-31', DATE '2021-01-01') a, timestampdiff(YEAR, DATE '2020-12-31', DATE '2021-01-01') b,
  datediff(DATE '2021-01-03', DATE '2021-01-01') c, date_add(DATE '2021-01-01', 2) d, dateadd('hour', 2, DATE '2021-01-01') e;
a | b | c | d | e
1 | 0 | 2 | 2021-01-03 | 2021-01-01 02:00:00

SELECT (DATE '2001-02-16', INTERVAL '100' DAY) OVERLAPS (DATE '2001-10-30', DATE '2001-03-01') a,
  (DATE '2001-10-29', DATE '2001-10-30') OVERLAPS (DATE '2001-10-30', DATE '2001-10-31') b;
a | b
true | false

-- Construction.
SELECT make_date(2024, 2, 29) a, make_time(8, 15, 23.5) b, make_timestamp(2013, 7, 15, 8, 15, 23.5) c,
  make_timestamptz(2013, 7, 15, 8, 15, 0, 'America/New_York') d, to_timestamp(-0.000000001) e, epoch_ms(1500) f;
a | b | c | d | e | f
2024-02-29 | 08:15:23.5 | 2013-07-15 08:15:23.5 | 2013-07-15 12:15:00+00 | 1969-12-31 23:59:59.999999999+00 | 1970-01-01 00:00:01.5

SELECT make_date(2023, 2, 29);
!error 22008 make_date(2023, 2, 29) is out of range for DATE

SELECT now() = current_timestamp a, localtimestamp::DATE = current_date b, typeof(current_timestamp(3)) c, current_schema d;
a | b | c | d
true | true | TIMESTAMPTZ(3) | main

-- Formats.
SELECT to_char(c_nanos, 'FMDay, FMDDth "of" Month YYYY HH12:MI:SS.FF9 am') a, to_char(c_date, 'IYYY-IW-ID DDD Q MON yy') b FROM all_types WHERE id = 1;
a | b
Monday, 6th of May       2030 07:08:09.123456789 am | 2030-19-1 126 2 MAY 30

SELECT to_date('05 Dec 2000', 'DD Mon YYYY') a, to_date('20001205', 'YYYYMMDD') b, to_date('2006-42-4', 'IYYY-IW-ID') c,
  to_timestamp('2000/12/5 1:02:03.5 PM -05:30', 'YYYY-MM-DD HH12:MI:SS.MS AM TZH:TZM') d;
a | b | c | d
2000-12-05 | 2000-12-05 | 2006-10-19 | 2000-12-05 18:32:03.5+00

SELECT strptime('5/12/69 13:00', '%d/%m/%y %H:%M') a, strptime('2030-01-01 00:00+02', '%F %R%z') b, try_strptime('2030-13-01', '%F') c;
a | b | c
1969-12-05 13:00:00 | 2029-12-31 22:00:00+00 | NULL

SELECT to_date('2023-02-29', 'YYYY-MM-DD');
!error 22008 A field of '2023-02-29' is out of range

SELECT strptime('2030-01-01 x', '%Y-%m-%d');
!error 22007 '2030-01-01 x' does not match the format at character 11

SELECT strftime(hired, '%Q') FROM emp;
!error 22023 Unknown format specifier %Q; write %% for a percent sign

SELECT '[' || to_char(n, f) || ']' a FROM (VALUES (1234.5, '9,999.99'), (-12, '9999'), (0.1, '0.9'), (-0.1, 'FM9.99'), (12, '0999'),
  (485, '9,999'), (-485, '999MI'), (485, 'S9999'), (-485, '999PR'), (1234, '99'), (0, '999'), (1234.5, 'FM$999,990.00')) v(n, f);
a
[ 1,234.50]
[  -12]
[ 0.1]
[-.1]
[ 0012]
[   485]
[485-]
[ +485]
[<485>]
[ ##]
[   0]
[$1,234.50]

-- Daylight saving time.
SET time_zone = 'America/New_York';
!ok

SELECT '2024-03-10 02:30'::TIMESTAMPTZ a, '2024-11-03 01:30'::TIMESTAMPTZ b, date_trunc('hour', '2024-11-03 01:30-04'::TIMESTAMPTZ) c;
a | b | c
2024-03-10 03:30:00-04 | 2024-11-03 01:30:00-05 | 2024-11-03 01:00:00-04

SELECT t + INTERVAL '1' DAY a, timestampadd(DAY, 1, t) b, t + INTERVAL '1' MONTH c, EXTRACT(TIMEZONE_HOUR FROM t) d, to_char(t, 'HH24 TZ OF') e
  FROM (VALUES ('2024-03-09 12:00'::TIMESTAMPTZ)) v(t);
a | b | c | d | e
2024-03-10 13:00:00-04 | 2024-03-10 12:00:00-04 | 2024-04-09 12:00:00-04 | -5 | 12 EST -05

SELECT c_timestamptz AT TIME ZONE 'Asia/Tokyo' a, timezone('+05:30', c_timestamp) b, date_trunc('day', c_timestamptz, 'UTC') c,
  c_timestamptz = TIMESTAMP '2030-05-06 18:08:09.000001' d FROM all_types WHERE id = 1;
a | b | c | d
2030-05-07 07:08:09.000001 | 2030-05-05 21:38:09.000001-04 | 2030-05-05 20:00:00-04 | true

SELECT c_timestamptz AT TIME ZONE 'Mars/Olympus' FROM all_types;
!error 22023 Unknown time zone 'Mars/Olympus'; use a name such as 'Europe/Paris' or an offset such as '+02:00'

-- No field is out of range, or contradicts another.
SELECT t, f FROM (VALUES ('2031 60', '%Y %U'), ('2031 53', '%Y %W'), ('2031 53', '%G %V'), ('2031 10 7', '%Y %U %w'), ('2031 10 0', '%G %V %u'), ('2031-01-01 60', '%F %U'), ('123', '%y'), ('15 AM', '%H %p'), ('2031 05 060', '%Y %m %j'), ('2031 2032', '%Y %Y')) v(t, f) WHERE try_strptime(t, f) IS NOT NULL;
t | f

SELECT strptime('03 PM', '%H %p') AS a, strptime('2032 53 7', '%G %V %u') AS b, to_date('20 31', 'CC YY') AS c, to_date('21', 'CC') AS d, to_date('2031 3', 'YYYY Q') AS e, to_date('2031 02 2', 'YYYY MM W') AS f;
a | b | c | d | e | f
1900-01-01 15:00:00 | 2033-01-02 00:00:00 | 1931-01-01 | 2001-01-01 | 2031-07-01 | 2031-02-08

SELECT to_date('2031 54', 'YYYY WW') AS a;
!error 22008 A field of '2031 54' is out of range or contradicts another

SELECT to_date('2031 02 5', 'YYYY MM W') AS a;
!error 22008 A field of '2031 02 5' is out of range or contradicts another
