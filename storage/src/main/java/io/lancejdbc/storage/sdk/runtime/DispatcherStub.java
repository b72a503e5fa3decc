package io.lancejdbc.storage.sdk.runtime;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.lancejdbc.engine.memory.TrustedLookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Keeps the dispatcher thread of lance-core 7.0.0 alive in a child class loader.
 *
 * <p>That thread looks up {@code AsyncScanner} in the system class loader. Without it the thread
 * panics and raises an uncaught error, on which hosts such as Spark exit. The driver starts no
 * asynchronous scan, so an abstract class with the two methods that the thread looks for is enough.
 */
final class DispatcherStub {
  private static final String CLASS_NAME = "org.lance.ipc.AsyncScanner";

  private static final int JAVA_8 = 52;
  private static final int CONSTANT_UTF8 = 1;
  private static final int CONSTANT_CLASS = 7;

  private DispatcherStub() {}

  /** Defines the stub in the system class loader, unless that loader knows the class. */
  static void install() {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (knowsScanner(system)) {
      return;
    }
    byte[] code = classFile();
    MethodType type =
        MethodType.methodType(Class.class, String.class, byte[].class, int.class, int.class);
    try {
      TrustedLookup.invoke(
          ClassLoader.class, "defineClass", type, system, CLASS_NAME, code, 0, code.length);
    } catch (ReflectiveOperationException e) {
      // Another copy of the driver may have defined it first. At worst the thread logs an error.
      LoggerFactory.getLogger(DispatcherStub.class).debug("Cannot define {}", CLASS_NAME, e);
    }
  }

  private static boolean knowsScanner(ClassLoader loader) {
    try {
      Class.forName(CLASS_NAME, false, loader);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Writes the class file that chapter 4 of the JVM specification describes. */
  private static byte[] classFile() {
    List<String> texts =
        List.of(
            CLASS_NAME.replace('.', '/'),
            "java/lang/Object",
            "completeTask",
            "(JJ)V",
            "failTask",
            "(JLjava/lang/String;)V");
    int thisClass = texts.size() + 1;
    int superClass = texts.size() + 2;
    int access = Modifier.PUBLIC | Modifier.ABSTRACT;

    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeInt(0xCAFEBABE);
    out.writeInt(JAVA_8);
    out.writeShort(superClass + 1);
    for (String text : texts) {
      out.writeByte(CONSTANT_UTF8);
      out.writeUTF(text);
    }
    for (int name = 1; name <= 2; name++) {
      out.writeByte(CONSTANT_CLASS);
      out.writeShort(name);
    }
    writeShorts(out, access, thisClass, superClass);
    writeShorts(out, /* interfaces */ 0, /* fields */ 0, /* methods */ 2);
    writeShorts(out, access, /* name */ 3, /* descriptor */ 4, /* attributes */ 0);
    writeShorts(out, access, /* name */ 5, /* descriptor */ 6, /* attributes */ 0);
    writeShorts(out, /* attributes */ 0);
    return out.toByteArray();
  }

  private static void writeShorts(ByteArrayDataOutput out, int... values) {
    for (int value : values) {
      out.writeShort(value);
    }
  }
}
