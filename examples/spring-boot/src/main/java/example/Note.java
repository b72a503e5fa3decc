package example;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import org.hibernate.annotations.Array;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

@Entity
class Note {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  private String text;

  @JdbcTypeCode(SqlTypes.VECTOR)
  @Array(length = 384)
  private float[] embedding;

  protected Note() {}

  Note(String text, float[] embedding) {
    this.text = text;
    this.embedding = embedding;
  }

  public Long getId() {
    return id;
  }

  public String getText() {
    return text;
  }
}
