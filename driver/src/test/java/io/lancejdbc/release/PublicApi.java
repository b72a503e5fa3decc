package io.lancejdbc.release;

import com.google.common.reflect.ClassPath;
import io.lancejdbc.LanceDriver;
import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.schema.LanceSchemaFactory;
import io.lancejdbc.session.config.ConnectionProperty;
import java.io.IOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a program can name: one line for each type, supertype, member, property and choice. */
final class PublicApi {
  private PublicApi() {}

  static List<Class<?>> types() throws IOException {
    ClassPath classes = ClassPath.from(LanceDriver.class.getClassLoader());
    Stream<Class<?>> packages =
        Stream.of(LanceDriver.class, LanceArrow.class)
            .flatMap(member -> classes.getTopLevelClasses(member.getPackageName()).stream())
            .<Class<?>>map(ClassPath.ClassInfo::load)
            .filter(type -> Objects.equals(origin(type), origin(LanceDriver.class)));
    return Stream.concat(packages, Stream.of(LanceSchemaFactory.class))
        .flatMap(type -> Stream.concat(Stream.of(type), Stream.of(type.getDeclaredClasses())))
        .filter(type -> Modifier.isPublic(type.getModifiers()))
        .toList();
  }

  static SortedSet<String> describe() throws IOException {
    SortedSet<String> lines = new TreeSet<>();
    for (Class<?> type : types()) {
      signatures(type).forEach(signature -> lines.add(type.getName() + ": " + signature));
    }
    for (ConnectionProperty property : ConnectionProperty.values()) {
      lines.add("property " + property.key());
      property.choices().forEach(choice -> lines.add("property " + property.key() + "=" + choice));
    }
    return lines;
  }

  private static Stream<String> signatures(Class<?> type) {
    Stream<String> supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .map(Type::getTypeName)
            .map(name -> "is " + name);
    return Stream.of(
            Stream.of(type.isInterface() ? "interface" : "class"),
            supertypes,
            visible(type.getDeclaredFields()).map(field -> field.toGenericString()),
            visible(type.getDeclaredConstructors()).map(method -> method.toGenericString()),
            visible(type.getDeclaredMethods()).map(method -> method.toGenericString()))
        .flatMap(lines -> lines)
        .map(line -> line.replace(type.getName() + ".", ""));
  }

  private static <M extends Member> Stream<M> visible(M[] members) {
    return Stream.of(members)
        .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
        .filter(member -> !member.isSynthetic());
  }

  /** Tells the driver's classes from tests of the same package. */
  private static String origin(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().toString();
  }
}
