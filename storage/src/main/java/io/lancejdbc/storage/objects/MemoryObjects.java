package io.lancejdbc.storage.objects;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Objects that are stored nowhere: a connection's temporary sequences. */
public final class MemoryObjects implements SchemaObjects {
  private ObjectSet objects = new ObjectSet(StoredObject.newId(), 0, Map.of());

  @Override
  public synchronized ObjectSet read() {
    return objects;
  }

  @Override
  public synchronized ObjectSet update(UnaryOperator<ObjectSet> change) {
    objects = new ObjectSet(objects.place(), objects.revision() + 1, change.apply(objects).byId());
    return objects;
  }

  @Override
  public SchemaObjects cancelledBy(Cancellation token) {
    return this;
  }
}
