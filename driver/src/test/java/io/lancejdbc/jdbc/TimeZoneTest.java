package io.lancejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Dates and times in and out, in JVMs of several zones and locales. */
@ParameterizedClass
@CsvSource({
  "UTC,en-US",
  "Asia/Tokyo,ja-JP-u-ca-japanese",
  "America/New_York,ar-EG",
  "Pacific/Kiritimati,th-TH-u-ca-buddhist"
})
class TimeZoneTest {
  private static final Instant STORED = Instant.parse("2030-05-06T22:08:09.000001Z");

  private final TimeZone originalZone = TimeZone.getDefault();
  private final Locale originalLocale = Locale.getDefault();

  @Parameter(0)
  String zone;

  @Parameter(1)
  String locale;

  private Connection connection;
  private Calendar lima;

  @BeforeEach
  void moveTheJvm() throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    Locale.setDefault(Locale.forLanguageTag(locale));
    lima =
        Calendar.getInstance(TimeZone.getTimeZone("America/Lima"), Locale.forLanguageTag(locale));
    connection = Sql.connect(SampleCatalog.directory());
  }

  @AfterEach
  void moveBack() throws SQLException {
    TimeZone.setDefault(originalZone);
    Locale.setDefault(originalLocale);
    connection.close();
  }

  @Test
  void localValuesKeepTheirFields() throws SQLException {
    ResultSet result = row(1);
    assertThat(result.getDate("c_date").toLocalDate()).isEqualTo("2030-05-06");
    assertThat(result.getTime("c_time").toLocalTime()).isEqualTo("07:08:09");
    assertThat(result.getObject("c_time", LocalTime.class)).isEqualTo("07:08:09.123456");
    assertThat(result.getTimestamp("c_nanos").toLocalDateTime())
        .isEqualTo("2030-05-06T07:08:09.123456789");
    assertThat(result.getString("c_nanos")).isEqualTo("2030-05-06 07:08:09.123456789");
    assertThat(result.getString("c_decimal")).isEqualTo("12.50");
    result = row(2);
    assertThat(result.getDate("c_date").toLocalDate()).isEqualTo("0001-01-01");
    assertThat(result.getTimestamp("c_timestamp").toLocalDateTime())
        .isEqualTo("1500-01-01T00:00:00");
    assertThat(result.getObject("c_nanos", LocalDateTime.class))
        .isEqualTo("1969-12-31T23:59:59.999999999");
  }

  @Test
  void eachOfManyDatesIsItsOwn() throws SQLException {
    String days =
        "SELECT DATE '1970-01-01' + CAST(i * i % 20011 - 9000 AS INTEGER) FROM generate_series(0,"
            + " 30000) g(i)";
    ResultSet result = connection.createStatement().executeQuery(days);
    while (result.next()) {
      assertThat(result.getDate(1)).isEqualTo(Date.valueOf(result.getObject(1, LocalDate.class)));
    }
    assertThat(result.isAfterLast()).isTrue();
  }

  @Test
  void aTimeKeepsItsFractionFromGetterToSetter() throws SQLException {
    ResultSet result = row(1);
    Time changed = result.getTime("c_time");
    changed.setTime(changed.getTime() + 1);
    PreparedStatement echo = connection.prepareStatement("SELECT ?, ?, ?, ?");
    echo.setTime(1, result.getTime("c_time"));
    echo.setTime(2, result.getTime("c_time", lima), lima);
    echo.setObject(3, result.getObject("c_time"));
    echo.setTime(4, changed);
    assertThat(Sql.rows(echo.executeQuery()).get(0))
        .containsExactly("07:08:09.123456", "07:08:09.123456", "07:08:09.123456", "07:08:09.124");
  }

  @Test
  void everyGetterNamesTheSameInstant() throws SQLException {
    ResultSet result = row(1);
    assertThat(result.getObject("c_timestamptz"))
        .isEqualTo(STORED.atZone(ZoneId.of(zone)).toOffsetDateTime());
    assertThat(result.getTimestamp("c_timestamptz").toInstant()).isEqualTo(STORED);
    assertThat(result.getTimestamp("c_timestamptz", lima).toInstant()).isEqualTo(STORED);
    assertThat(
            OffsetDateTime.parse(result.getString("c_timestamptz").replace(' ', 'T')).toInstant())
        .isEqualTo(STORED);
  }

  @Test
  void aCalendarGivesLocalValuesItsZone() throws SQLException {
    ResultSet result = row(1);
    assertThat(result.getTimestamp("c_timestamp", lima).toInstant())
        .isEqualTo("2030-05-06T12:08:09.000001Z");
    assertThat(Instant.ofEpochMilli(result.getDate("c_date", lima).getTime()))
        .isEqualTo("2030-05-06T05:00:00Z");
    assertThat(Instant.ofEpochMilli(result.getTime("c_time", lima).getTime()))
        .isEqualTo("1970-01-01T12:08:09.123Z");
  }

  @Test
  void whatIsReadFindsItsRowAgainInAnyConnectionZone() throws SQLException {
    Sql.execute(connection, "SET time_zone = 'Europe/Oslo'");
    PreparedStatement find =
        connection.prepareStatement(
            "SELECT id FROM all_types WHERE c_date = ? AND c_timestamp = ? AND c_nanos = ? AND"
                + " c_timestamptz = ?");
    for (int id = 1; id <= 2; id++) {
      for (Calendar calendar : Arrays.asList(null, lima)) {
        ResultSet result = row(id);
        find.setDate(1, result.getDate("c_date", calendar), calendar);
        find.setTimestamp(2, result.getTimestamp("c_timestamp", calendar), calendar);
        find.setTimestamp(3, result.getTimestamp("c_nanos", calendar), calendar);
        find.setTimestamp(4, result.getTimestamp("c_timestamptz", calendar), calendar);
        assertThat(Sql.rows(find.executeQuery())).containsExactly(List.of(Integer.toString(id)));
      }
    }
  }

  private ResultSet row(int id) throws SQLException {
    ResultSet result =
        connection.createStatement().executeQuery("SELECT * FROM all_types WHERE id = " + id);
    assertThat(result.next()).isTrue();
    return result;
  }
}
