std = "lua51"
files["clients/capture/love"] = {std = "lua51+love"}
files["clients/capture/playdate"] = {std = "lua54", read_globals = {"playdate", "json"}, globals = {"Frameproof"}}
