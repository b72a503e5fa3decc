package example;

import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface NoteRepository extends JpaRepository<Note, Long> {
  @Query("from Note order by cosine_distance(embedding, :question)")
  List<Note> nearest(float[] question, Limit limit);
}
