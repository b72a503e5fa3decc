package example;

import dev.langchain4j.model.embedding.EmbeddingModel;
import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class NoteController {
  private final NoteRepository notes;
  private final EmbeddingModel model;

  NoteController(NoteRepository notes, EmbeddingModel model) {
    this.notes = notes;
    this.model = model;
  }

  @PostMapping("/notes")
  Note add(@RequestParam String text) {
    return notes.save(new Note(text, embed(text)));
  }

  @GetMapping("/notes")
  List<Note> search(@RequestParam String about, @RequestParam(defaultValue = "3") int limit) {
    return notes.nearest(embed(about), Limit.of(limit));
  }

  private float[] embed(String text) {
    return model.embed(text).content().vector();
  }
}
