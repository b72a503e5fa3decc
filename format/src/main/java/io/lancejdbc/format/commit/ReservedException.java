package io.lancejdbc.format.commit;

import java.io.IOException;

/** A commit of several tables has reserved the next version. Nothing was published. */
public final class ReservedException extends IOException {
  private static final long serialVersionUID = 1L;

  private final transient Reservation reservation;

  ReservedException(Reservation reservation) {
    super("a commit of several tables is under way");
    this.reservation = reservation;
  }

  public Reservation reservation() {
    return reservation;
  }
}
