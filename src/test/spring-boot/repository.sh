# Gives a check the folder $work, and a function `maven` that uses a repository of its own there.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export AWS_EC2_METADATA_DISABLED=true
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

maven() {
  mvn --batch-mode --quiet -Dmaven.repo.local="$work/repository" "$@"
}

# Links spare the downloads. Only jars and poms stay, since Maven rewrites other files in place.
if cp -Rl "$HOME/.m2/repository" "$work/repository" 2> /dev/null; then
  rm -rf "$work/repository/io/lancejdbc"
  find "$work/repository" -type f ! -name '*.jar' ! -name '*.pom' -delete
else
  rm -rf "$work/repository"
fi
