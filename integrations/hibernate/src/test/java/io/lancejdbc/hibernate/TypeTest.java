package io.lancejdbc.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.Hibernate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.annotations.Nationalized;
import org.hibernate.annotations.TimeZoneStorage;
import org.hibernate.annotations.TimeZoneStorageType;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.Test;

/** Attributes of every type come back as they were stored. */
final class TypeTest extends HibernateTestBase {
  enum Suit {
    HEARTS,
    SPADES
  }

  @Embeddable
  static class Address {
    String city;
    Integer floor;
    LocalDate since;
  }

  @Entity(name = "Sample")
  static class Sample {
    @Id Long id;
    Boolean flag;
    Byte tiny;
    Short small;
    Integer whole;
    Float single;
    Double wide;
    BigDecimal money;

    @Column(precision = 20, scale = 9)
    BigDecimal fine;

    BigInteger huge;
    Character letter;
    String name;
    @Nationalized String national;

    @Column(length = 20_000_000)
    String essay;

    byte[] bytes;
    UUID uuid;
    InetAddress host;
    Suit ordinal;

    @Enumerated(EnumType.STRING)
    Suit spelled;

    @JdbcTypeCode(SqlTypes.NAMED_ENUM)
    @Enumerated(EnumType.STRING)
    Suit named;

    LocalDate date;
    LocalTime time;

    @Column(secondPrecision = 3)
    LocalTime fineTime;

    LocalDateTime local;
    Instant instant;

    @Column(secondPrecision = 9)
    Instant fineInstant;

    OffsetDateTime shifted;
    ZonedDateTime zoned;

    @TimeZoneStorage(TimeZoneStorageType.COLUMN)
    OffsetDateTime keptOffset;

    OffsetTime offsetTime;
    Duration duration;

    @JdbcTypeCode(SqlTypes.INTERVAL_SECOND)
    Duration interval;

    Year year;
    YearMonth month;
    MonthDay birthday;
    Period period;
    DayOfWeek weekday;
    ZoneId zone;
    Timestamp legacy;
    @Lob String clob;
    @Lob @Nationalized String nclob;
    @Lob byte[] blob;
    int[] numbers;
    float[] floats;
    String[] words;
    List<UUID> uuids;
    Set<Suit> suits;
    List<LocalDate> dates;
    List<Instant> instants;
    List<BigDecimal> prices;

    @JdbcTypeCode(SqlTypes.JSON)
    Map<String, Object> document;

    @JdbcTypeCode(SqlTypes.JSON)
    List<String> tags;

    @JdbcTypeCode(SqlTypes.JSON)
    Address address;
  }

  @Entity(name = "Attachment")
  static class Attachment {
    @Id Long id;
    Blob content;
    Clob text;
  }

  TypeTest() {
    super(Sample.class, Attachment.class);
  }

  private static Sample filled(long id) {
    Sample s = new Sample();
    s.id = id;
    s.flag = true;
    s.tiny = Byte.MIN_VALUE;
    s.small = Short.MAX_VALUE;
    s.whole = Integer.MIN_VALUE;
    s.single = 0.1f;
    s.wide = 0.1;
    s.money = new BigDecimal("-12.50");
    s.fine = new BigDecimal("1.123456789");
    s.huge = BigInteger.TEN.pow(37);
    s.letter = ' ';
    s.name = "it's 日本 ";
    s.national = "ı ";
    s.essay = "long".repeat(100);
    s.bytes = new byte[] {0, -1};
    s.uuid = new UUID(-1, 2);
    s.host = InetAddress.getLoopbackAddress();
    s.ordinal = Suit.SPADES;
    s.spelled = Suit.SPADES;
    s.named = Suit.HEARTS;
    s.date = LocalDate.of(1969, 2, 28);
    s.time = LocalTime.of(23, 59, 58);
    s.fineTime = LocalTime.of(1, 2, 3, 456_000_000);
    s.local = LocalDateTime.of(2030, 5, 6, 7, 8, 9, 123_456_000);
    s.instant = Instant.parse("1500-05-06T07:08:09.123456Z");
    s.fineInstant = Instant.parse("2030-05-06T07:08:09.123456789Z");
    s.shifted = s.local.atOffset(ZoneOffset.UTC);
    s.zoned = s.local.atZone(ZoneOffset.UTC);
    s.keptOffset = s.local.atOffset(ZoneOffset.ofHours(-7));
    s.offsetTime = s.time.atOffset(ZoneOffset.UTC);
    s.duration = Duration.ofSeconds(90_000, 1);
    s.interval = Duration.ofMillis(-90_000_001);
    s.year = Year.of(2030);
    s.month = YearMonth.of(2030, 5);
    s.birthday = MonthDay.of(2, 29);
    s.period = Period.of(1, 2, 3);
    s.weekday = DayOfWeek.SUNDAY;
    s.zone = ZoneId.of("Europe/Paris");
    s.legacy = Timestamp.valueOf(s.local);
    s.clob = "é".repeat(100_000);
    s.nclob = "ü";
    s.blob = new byte[100_000];
    s.numbers = new int[] {3, 1};
    s.floats = new float[] {0.1f};
    s.words = new String[] {"a, b", null};
    s.uuids = List.of(s.uuid);
    s.suits = Set.of(Suit.SPADES);
    s.dates = List.of(s.date);
    s.instants = List.of(Instant.parse("2030-05-06T07:08:09.123456Z"));
    s.prices = List.of(s.money);
    s.document = Map.of("a", List.of(1, 2), "b", Map.of("c", "d"));
    s.tags = List.of();
    s.address = new Address();
    s.address.city = "Oslo";
    s.address.floor = 3;
    s.address.since = s.date;
    return s;
  }

  private static Sample empty(long id) {
    Sample sample = new Sample();
    sample.id = id;
    return sample;
  }

  private void checkStored(Sample expected) {
    assertThat(find(Sample.class, expected.id)).usingRecursiveComparison().isEqualTo(expected);
  }

  @Test
  void valuesAndNullsSurviveInsertAndUpdate() {
    persist(filled(1), empty(2));
    checkStored(filled(1));
    checkStored(empty(2));
    factory.inTransaction(session -> List.of(empty(1), filled(2)).forEach(session::merge));
    checkStored(empty(1));
    checkStored(filled(2));
  }

  @Test
  void valuesAndNullsSurviveUpsert() {
    factory.inStatelessTransaction(
        session -> session.upsertMultiple(List.of(filled(3), filled(4))));
    Sample sparse = empty(4);
    sparse.whole = 1;
    factory.inStatelessTransaction(session -> session.upsert(sparse));
    checkStored(filled(3));
    checkStored(sparse);
  }

  @Test
  void valuesFindTheirRowAsParametersAndAsLiterals() throws IllegalAccessException {
    Sample sample = filled(5);
    persist(sample);
    for (var field : Sample.class.getDeclaredFields()) {
      Object value = field.get(sample);
      if (value instanceof Address) {
        // Hibernate binds it part by part.
        continue;
      }
      String hql =
          "select s.id from Sample s where s.id = 5 and s." + field.getName() + " = :value";
      factory.inSession(
          session ->
              assertThat(session.createQuery(hql, Long.class).setParameter("value", value).list())
                  .as(hql)
                  .hasSize(1));
    }
    assertThat(
            list(
                """
                select s.id from Sample s where s.id = 5 and s.flag and s.bytes = X'00ff'
                and s.spelled = SPADES and s.ordinal = SPADES and s.date = date 1969-02-28
                and s.time = time 23:59:58 and s.local = datetime 2030-05-06 07:08:09.123456
                and s.shifted =  datetime 2030-05-06 09:08:09.123456 +02:00
                and s.single = 0.1f and s.wide = 0.1d and s.money = -12.5bd
                and length(s.clob) = 100000 and s.clob like 'é%' and 3 in s.numbers
                """))
        .hasSize(1);
  }

  @Test
  void partsOfJsonAreQueriedAndChanged() {
    persist(filled(6));
    assertThat(
            change(
                "update Sample set address.floor = address.floor + 1 where id = 6 and address.city"
                    + " = 'Oslo'"))
        .isEqualTo(1);
    assertThat(list("select address.floor, address.since from Sample where id = 6"))
        .containsExactly((Object) new Object[] {4, LocalDate.of(1969, 2, 28)});
  }

  @Test
  void lobsAreReadInParts() {
    Attachment attachment = new Attachment();
    attachment.id = 1L;
    attachment.content = Hibernate.getLobHelper().createBlob(new byte[] {1, 2, 3, 4});
    attachment.text = Hibernate.getLobHelper().createClob("abcd");
    persist(attachment);
    factory.inTransaction(
        session -> {
          Attachment found = session.find(Attachment.class, 1L);
          session.doWork(
              connection -> {
                assertThat(found.content.getBytes(2, 2)).containsExactly(2, 3);
                assertThat(found.text.getSubString(2, 2)).isEqualTo("bc");
              });
        });
  }

  @Test
  void aSecondStartChangesNothing() {
    checkSchemaIsStable();
  }
}
