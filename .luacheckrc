std = "lua51"
-- The adapter uses parts of LÖVE that luacheck's list lacks.
files["clients/capture/love"] = {
  std = "lua51+love",
  read_globals = {"love.arg", "love.handlers", "love.window.setVSync"},
}
files["clients/capture/playdate"] = {std = "lua54", read_globals = {"playdate", "json"}, globals = {"Frameproof"}}
files["clients/games/examples/love"] = {std = "lua51+love"}
files["tests/bench/games"] = {std = "lua51+love"}
files["tests/games"] = {std = "lua54", globals = {"playdate", "json", "import"}}
