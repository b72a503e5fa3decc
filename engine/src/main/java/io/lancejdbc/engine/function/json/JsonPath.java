package io.lancejdbc.engine.function.json;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path into a JSON value. */
record JsonPath(List<Step> steps, Mode mode) {
  /** What a step does with a value that lacks the part which it asks for. */
  enum Mode {
    /** Passes over the value. */
    PLAIN,
    /** Looks for a key in an array's elements, and sees any other value as an array of one. */
    LAX,
    /** Makes the whole path find nothing. */
    STRICT
  }

  /** One move from a value to some of its children. */
  sealed interface Step {}

  /** {@code .key}, or {@code .*} without a key. */
  record Member(@Nullable String key) implements Step {}

  /** The elements from one index to another; a negative index counts from the end. */
  record Subscript(long from, long to, boolean plural) implements Step {}

  /** A key in an object, or an index in an array, whichever it meets. */
  record KeyOrIndex(String text) implements Step {}

  /** The value and all below it. */
  record Descendants() implements Step {}

  static JsonPath plain(List<Step> steps) {
    return new JsonPath(steps, Mode.PLAIN);
  }

  /** Reads a step of a path as an index, or returns null if it is no integer. */
  static @Nullable Integer index(String step) {
    String number = step.stripLeading();
    return Ints.tryParse(
        number.startsWith("+") && !number.startsWith("+-") ? number.substring(1) : number);
  }

  /** Tells whether the path is written to find any number of values. */
  boolean isPlural() {
    return steps.stream().anyMatch(JsonPath::isWildcard);
  }

  List<Json> find(Json root) {
    List<Json> values = List.of(root);
    boolean descended = false;
    for (Step step : steps) {
      List<Json> children = new ArrayList<>();
      for (Json value : values) {
        if (mode == Mode.STRICT && !descended && lacks(value, step)) {
          return List.of();
        }
        // After a descent the elements of each array are among the values already.
        apply(step, value, mode == Mode.LAX && !descended, children);
      }
      values = children;
      descended = step instanceof Descendants;
    }
    return values;
  }

  /** A wildcard over an empty object or array is not an error. */
  private static boolean lacks(Json value, Step step) {
    if (step instanceof Member member) {
      return !(value instanceof Json.Members object)
          || (member.key() != null && !object.values().containsKey(member.key()));
    }
    if (!(step instanceof Subscript range)) {
      return false;
    }
    if (!(value instanceof Json.Elements array)) {
      return true;
    }
    int size = array.values().size();
    boolean all = range.from() == 0 && range.to() == -1;
    return !all
        && (Math.min(range.from(), range.to()) < -size
            || Math.max(range.from(), range.to()) >= size);
  }

  private static boolean isWildcard(Step step) {
    return step instanceof Descendants
        || (step instanceof Member member && member.key() == null)
        || (step instanceof Subscript range && range.plural());
  }

  private static void apply(Step step, Json value, boolean adapt, List<Json> out) {
    if (step instanceof Member member) {
      if (adapt && value instanceof Json.Elements array) {
        array.values().forEach(element -> addMembers(element, member.key(), out));
      } else {
        addMembers(value, member.key(), out);
      }
    } else if (step instanceof Subscript range) {
      if (value instanceof Json.Elements array) {
        addElements(array.values(), range.from(), range.to(), out);
      } else if (adapt) {
        addElements(List.of(value), range.from(), range.to(), out);
      }
    } else if (step instanceof KeyOrIndex either) {
      Integer index = value instanceof Json.Elements ? index(either.text()) : null;
      if (index != null && value instanceof Json.Elements array) {
        addElements(array.values(), index, index, out);
      } else {
        addMembers(value, either.text(), out);
      }
    } else {
      addDescendants(value, out);
    }
  }

  private static void addMembers(Json value, @Nullable String key, List<Json> out) {
    if (value instanceof Json.Members object) {
      if (key == null) {
        out.addAll(object.values().values());
      } else if (object.values().containsKey(key)) {
        out.add(object.values().get(key));
      }
    }
  }

  private static void addElements(List<Json> elements, long from, long to, List<Json> out) {
    int size = elements.size();
    long first = Math.max(0, from < 0 ? size + from : from);
    long last = Math.min(size - 1, to < 0 ? size + to : to);
    if (first <= last) {
      out.addAll(elements.subList((int) first, (int) last + 1));
    }
  }

  private static void addDescendants(Json value, List<Json> out) {
    out.add(value);
    if (value instanceof Json.Elements array) {
      array.values().forEach(element -> addDescendants(element, out));
    } else if (value instanceof Json.Members object) {
      object.values().values().forEach(member -> addDescendants(member, out));
    }
  }
}
