package io.lancejdbc.isolation;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Draws a schema of four related tables, and statements over it. PostgreSQL checks row by row, so a
 * statement of several rows can break a key or a row's own constraint, but never both.
 */
final class Shop {
  static final List<String> TABLES = List.of("customer", "product", "purchase", "line");

  private static final Pattern HOLE = Pattern.compile("\\{([^}]*)}");

  /** In a template, {@code {9}} is a number up to 9, and {@code {a|b}} is one of some texts. */
  private static final List<String> INSERTS =
      List.of(
          "INSERT INTO customer VALUES ({12}, {MAIL|NULL}, {DEFAULT|3|9|9|-1|NULL}, {ID|NULL})",
          "INSERT INTO customer (id, mail) VALUES ({12}, {MAIL|NULL}), ({12}, NULL)",
          "INSERT INTO customer (id, referrer) VALUES ({12}, {12}), ({12}, {12})",
          "INSERT INTO customer (id, mail) VALUES ({12}, {MAIL}) ON CONFLICT {|(id)|(mail)} DO"
              + " NOTHING",
          "INSERT INTO customer (id, mail) VALUES ({12}, {MAIL}) ON CONFLICT {(id)|(mail)}"
              + " DO UPDATE SET {credit = customer.credit - 4|mail = excluded.mail|referrer = ID}",
          "INSERT INTO product VALUES ({2}, {4}, {1.25|7.005|0|12345})",
          "INSERT INTO product VALUES ({2}, {4}, 2) ON CONFLICT (maker, code) DO UPDATE SET price ="
              + " 3",
          "INSERT INTO purchase VALUES ({12}, {ID|ID|NULL|DEFAULT},"
              + " {'new'|'new'|'paid'|NULL|'lost'})",
          "INSERT INTO purchase SELECT id + {3} - 1, id, 'new' FROM customer WHERE id % 4 = {3}",
          "INSERT INTO purchase VALUES ({12}, {12}, 'new'), ({12}, NULL, 'new') ON CONFLICT DO"
              + " NOTHING",
          "INSERT INTO line VALUES ({12}, {3}, {1|2|NULL}, {4}, {1|2|3|4|0})",
          "INSERT INTO line SELECT p.id, {3}, maker, code, 1 FROM purchase p, product"
              + " WHERE p.id % 3 = {3} - 1 AND maker = {2} AND code = {4}");

  private static final List<String> CHANGES =
      List.of(
          "UPDATE customer SET credit = credit {+ 3|- 2} WHERE id {=|<|>} {12}",
          "UPDATE customer SET {mail = MAIL|mail = NULL|referrer = ID} WHERE id {=|=|>} {12}",
          "UPDATE customer SET id = {ID|id} WHERE id = {12}",
          "UPDATE product SET {code = CODE|maker = 3 - maker} WHERE maker = {2} AND code = {4}",
          "UPDATE product SET price = price {- 1|+ 0.5} WHERE code {=|<} {4}",
          "UPDATE purchase SET {customer = ID|customer = NULL|state = 'paid'} WHERE id {=|>} {12}",
          "UPDATE purchase SET id = {12} WHERE {id|customer} = {12}",
          "UPDATE line SET {purchase = ID|code = CODE|maker = NULL} WHERE purchase = {12}",
          "UPDATE line SET units = units {-|+} 1 WHERE purchase IN"
              + " (SELECT id FROM purchase WHERE customer < {12} FOR UPDATE)",
          "DELETE FROM customer WHERE {id = ID|id = ID|id > ID + 4|mail = MAIL|referrer = ID}",
          "DELETE FROM product WHERE maker = {2} AND code {=|=|>} {4}",
          "DELETE FROM purchase WHERE {id = ID|customer = ID|customer IS NULL AND id < ID}",
          "DELETE FROM line WHERE purchase {=|=|>} {12} AND place {=|<=} {3}");

  private static final List<String> OTHERS =
      List.of(
          "MERGE INTO purchase p USING (VALUES ({12}, {12})) s(id, customer) ON p.id = s.id"
              + " WHEN MATCHED AND p.state = 'paid' THEN DELETE"
              + " WHEN MATCHED THEN UPDATE SET customer = s.customer"
              + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.customer, 'new')",
          "UPDATE customer c SET credit = credit - 1 FROM purchase p"
              + " WHERE p.customer = c.id AND p.id = {12} RETURNING c.credit, p.state",
          "SELECT p.id, c.mail FROM purchase p JOIN customer c ON c.id = p.customer"
              + " ORDER BY p.id LIMIT {4} FOR {UPDATE|SHARE OF c|UPDATE OF p SKIP LOCKED}",
          "SELECT purchase, sum(units * price) FROM line JOIN product USING (maker, code)"
              + " GROUP BY purchase");

  private static final List<String> BATCHES =
      List.of(
          "INSERT INTO customer (id, mail) VALUES ({12}, {MAIL}) ON CONFLICT DO NOTHING",
          "INSERT INTO customer (id, referrer) VALUES ({12}, {12}) ON CONFLICT (id) DO NOTHING",
          "INSERT INTO product VALUES ({2}, {4}, {9}) ON CONFLICT (maker, code)"
              + " DO UPDATE SET price = excluded.price",
          "UPDATE customer SET credit = credit + {5} - 2 WHERE id = {12}",
          "UPDATE customer SET mail = {MAIL} WHERE id = {12}",
          "UPDATE customer SET mail = {MAIL} WHERE id = {30}",
          "INSERT INTO customer (id, mail) VALUES ({12}, {MAIL}) ON CONFLICT (id)"
              + " DO UPDATE SET mail = excluded.mail",
          "DELETE FROM customer WHERE id = {40}",
          "DELETE FROM purchase WHERE id = {40}");

  private final Random random;

  Shop(Random random) {
    this.random = random;
  }

  List<String> definitions() {
    String actions =
        " ON DELETE {CASCADE|SET NULL|RESTRICT|NO ACTION} ON UPDATE {CASCADE|SET NULL|NO ACTION}";
    return Stream.of(
            "CREATE TABLE customer (id INT PRIMARY KEY, mail VARCHAR(9) UNIQUE,"
                + " credit INT NOT NULL DEFAULT 5 CHECK (credit >= 0),"
                + (" referrer INT REFERENCES customer" + actions + ")"),
            "CREATE TABLE product (maker INT, code INT, price NUMERIC(6, 2) CHECK (price > 0),"
                + " PRIMARY KEY (maker, code))",
            "CREATE TABLE purchase (id INT PRIMARY KEY, customer INT DEFAULT 1 REFERENCES customer"
                + " ON DELETE {CASCADE|SET NULL|SET DEFAULT|RESTRICT} ON UPDATE {CASCADE|RESTRICT},"
                + " state VARCHAR(9) CHECK (state IN ('new', 'paid')))",
            "CREATE TABLE line (purchase INT REFERENCES purchase ON DELETE {CASCADE|NO ACTION}"
                + " ON UPDATE {CASCADE|NO ACTION} {||DEFERRABLE INITIALLY DEFERRED}, place INT,"
                + " maker INT, code INT, units INT NOT NULL CHECK (units > 0),"
                + " PRIMARY KEY (purchase, place), UNIQUE (purchase, maker, code),"
                + (" FOREIGN KEY (maker, code) REFERENCES product" + actions + ")"))
        .map(this::fill)
        .toList();
  }

  String statement() {
    int kind = random.nextInt(10);
    return kind == 0
        ? fill(pick(OTHERS))
        : fill(pick(kind < 6 ? INSERTS : CHANGES) + " {||RETURNING *}");
  }

  List<String> batch() {
    String template = pick(BATCHES);
    return Stream.generate(() -> fill(template)).limit(2 + random.nextInt(12)).toList();
  }

  String fill(String template) {
    return HOLE.matcher(template).replaceAll(hole -> value(hole.group(1)));
  }

  private String value(String choices) {
    return choices.matches("\\d+")
        ? upTo(Integer.parseInt(choices))
        : pick(List.of(choices.split("\\|", -1)))
            .replace("MAIL", "'m" + upTo(14) + "'")
            .replace("CODE", upTo(4))
            .replace("ID", upTo(12));
  }

  private String upTo(int last) {
    return String.valueOf(1 + random.nextInt(last));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
