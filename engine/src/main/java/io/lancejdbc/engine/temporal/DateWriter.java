package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.TemporalText;
import io.lancejdbc.engine.type.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats a date or time. Names are English in every locale. */
final class DateWriter {
  private DateWriter() {}

  /** Formats a date or time. Unless it is {@code zoned}, its zone has no name. */
  static String write(List<DatePart> format, ZonedDateTime moment, boolean zoned) {
    StringBuilder text = new StringBuilder();
    long number = 0;
    for (DatePart part : format) {
      String word = word(part, moment, zoned, number);
      if (word == null) {
        number = number(part, moment);
        text.append(digits(number, part));
      } else {
        text.append(word);
      }
    }
    return text.toString();
  }

  /** Formats a duration. Its hours include its days unless the format shows those. */
  static String write(List<DatePart> format, Duration duration) {
    Duration length = duration.abs();
    boolean showsDays = format.stream().anyMatch(part -> part.kind() == DatePart.Kind.DAY);
    List<DatePart> parts =
        new ArrayList<>(List.of(DatePart.literal(duration.isNegative() ? "-" : "")));
    for (DatePart part : format) {
      parts.add(
          switch (part.kind()) {
            case DAY -> DatePart.literal(digits(length.toDays(), part));
            case HOUR ->
                DatePart.literal(digits(showsDays ? length.toHoursPart() : length.toHours(), part));
            case LITERAL, HOUR_OF_12, MINUTE, SECOND, FRACTION -> part;
            default ->
                throw SqlState.INVALID_ARGUMENT.error(
                    "The format of an INTERVAL can show only days, hours, minutes and seconds");
          });
    }
    return write(
        parts, Instant.EPOCH.plus(length.minusDays(length.toDays())).atZone(ZoneOffset.UTC), false);
  }

  private static String digits(long number, DatePart part) {
    String digits = TemporalText.padded(number, part.padding() == '0' ? part.width() : 0);
    return part.padding() == ' '
        ? " ".repeat(Math.max(0, part.width() - digits.length())) + digits
        : digits;
  }

  private static @Nullable String word(
      DatePart part, ZonedDateTime moment, boolean zoned, long lastNumber) {
    int offset = moment.getOffset().getTotalSeconds();
    return switch (part.kind()) {
      case LITERAL -> part.text();
      case ERA -> cased(moment.getYear() > 0 ? "AD" : "BC", part);
      case MONTH_NAME -> name(moment.getMonth().name(), part);
      case DAY_NAME -> name(moment.getDayOfWeek().name(), part);
      case MERIDIEM ->
          cased((moment.getHour() < 12 ? "A" : "P") + (part.width() > 2 ? ".M." : "M"), part);
      case OFFSET -> TemporalText.offset(moment.getOffset());
      case OFFSET_HOURS ->
          (offset < 0 ? "-" : "+") + TemporalText.padded(Math.abs(offset) / 3600, 2);
      case ZONE -> zoned ? zone(moment, part) : "";
      case ORDINAL_SUFFIX -> cased(ordinalSuffix(lastNumber), part);
      default -> null;
    };
  }

  private static long number(DatePart part, ZonedDateTime moment) {
    LocalDate date = moment.toLocalDate();
    int day = date.getDayOfYear() - 1;
    return switch (part.kind()) {
      case YEAR -> Math.abs(DateField.YEAR.ofDate(date));
      case YEAR_DIGITS -> Math.abs(DateField.YEAR.ofDate(date)) % Numbers.powerOfTen(part.width());
      case ISO_YEAR -> Math.abs(DateField.ISOYEAR.ofDate(date));
      case CENTURY -> DateField.CENTURY.ofDate(date);
      case QUARTER -> DateField.QUARTER.ofDate(date);
      case MONTH -> date.getMonthValue();
      case ISO_WEEK -> DateField.WEEK.ofDate(date);
      case WEEK_OF_YEAR -> day / 7 + 1;
      case WEEK_OF_MONTH -> (date.getDayOfMonth() + 6) / 7;
      case WEEK_FROM_SUNDAY -> (day + 7 - DateField.DOW.ofDate(date)) / 7;
      case WEEK_FROM_MONDAY -> (day + 8 - DateField.ISODOW.ofDate(date)) / 7;
      case DAY -> date.getDayOfMonth();
      case DAY_OF_YEAR -> date.getDayOfYear();
      case DAY_FROM_SUNDAY_0 -> DateField.DOW.ofDate(date);
      case DAY_FROM_SUNDAY_1 -> DateField.DOW.ofDate(date) + 1;
      case ISO_DAY -> DateField.ISODOW.ofDate(date);
      case JULIAN_DAY -> date.toEpochDay() + DateField.JULIAN_DAY_OF_1970;
      case HOUR -> moment.getHour();
      case HOUR_OF_12 -> (moment.getHour() + 11) % 12 + 1;
      case MINUTE -> moment.getMinute();
      case SECOND -> moment.getSecond();
      case SECOND_OF_DAY -> moment.toLocalTime().toSecondOfDay();
      case FRACTION ->
          moment.getNano() / Numbers.powerOfTen(DataType.MAX_SECOND_PRECISION - part.width());
      case OFFSET_MINUTES -> Math.abs(moment.getOffset().getTotalSeconds()) / 60 % 60;
      default -> moment.toEpochSecond();
    };
  }

  private static String zone(ZonedDateTime moment, DatePart part) {
    String name =
        moment.getZone().equals(ZoneOffset.UTC)
            ? "UTC"
            : part.width() == 0
                ? moment.getZone().getId()
                : DateTimeFormatter.ofPattern("zzz", Locale.US).format(moment);
    return part.text().equals("tz") ? name.toLowerCase(Locale.ROOT) : name;
  }

  private static String ordinalSuffix(long number) {
    long last = number / 10 % 10 == 1 ? 0 : number % 10;
    return last == 1 ? "ST" : last == 2 ? "ND" : last == 3 ? "RD" : "TH";
  }

  private static String name(String upper, DatePart part) {
    String name =
        cased(
            part.width() == DatePart.ABBREVIATED ? upper.substring(0, part.width()) : upper, part);
    return part.padding() == 0
        ? name
        : name + " ".repeat(Math.max(0, part.width() - name.length()));
  }

  private static String cased(String upper, DatePart part) {
    if (Character.isLowerCase(part.text().charAt(0))) {
      return upper.toLowerCase(Locale.ROOT);
    }
    return Character.isLowerCase(part.text().charAt(1))
        ? upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT)
        : upper;
  }
}
