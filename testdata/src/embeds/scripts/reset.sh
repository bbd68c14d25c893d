set -e
cache="$HOME/.cache/app"
# rm -rf "$HOME"
echo "rm -rf $cache"
rm -rf "$cache" # census: shell.rm violation
git fetch && git reset --hard origin/main # census: git.reset-hard violation
psql app <<SQL
TRUNCATE sessions; -- census: sql.delete-all violation
SQL
