-- `:Samewise`: its subcommands and their completion.
local actions = require("samewise.commands.actions")
local evidence = require("samewise.commands.evidence")
local lifecycle = require("samewise.commands.lifecycle")
local messages = require("samewise.messages")
local project = require("samewise.commands.project")
local target = require("samewise.commands.target")

local M = {}

---@class samewise.Subcommand
---@field run fun(...: string)
---@field most? integer How many arguments it takes, none by default.
---@field candidates? fun(): string[]

---@param run fun(name?: string)
---@return samewise.Subcommand
local function about_function(run)
  return { run = run, most = 1, candidates = target.names }
end

---@type table<string, samewise.Subcommand>
local SUBCOMMANDS = {
  show = about_function(evidence.diff),
  diff = about_function(evidence.diff),
  hover = about_function(evidence.hover),
  actions = about_function(actions.pick),
  accept = about_function(actions.accept),
  restore = about_function(actions.restore),
  longer = about_function(actions.longer),
  next = about_function(actions.next),
  baseline = { run = project.baseline, most = 1, candidates = project.baseline_names },
  compare = { run = project.compare, most = 2, candidates = project.function_names },
  workspace = { run = project.workspace },
  cancel = { run = project.cancel },
  quickfix = { run = require("samewise.views.quickfix").open },
  log = { run = require("samewise.views.log").open },
  start = { run = lifecycle.start },
  stop = { run = lifecycle.stop },
  restart = { run = lifecycle.restart },
  toggle = { run = lifecycle.toggle },
}

local LIMITS = { "no arguments", "at most one argument", "at most two arguments" }

---@param words string[]
function M.run(words)
  messages.allow_repeats()
  local name = words[1] or "show"
  local subcommand = SUBCOMMANDS[name]
  if not subcommand then
    messages.warn(("`%s` is no subcommand. See :help :Samewise."):format(name))
  elseif #words - 1 > (subcommand.most or 0) then
    messages.warn(("`%s` takes %s."):format(name, LIMITS[(subcommand.most or 0) + 1]))
  else
    subcommand.run(unpack(words, 2))
  end
end

---@param lead string The word that is being typed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  -- Escaped spaces part no words, and modifiers may come before the command.
  local finished = line:sub(1, #line - #lead):gsub("\\.", "_"):match("Sa%a*%s+(.*)") or ""
  local words = vim.split(finished, "%s+", { trimempty = true })
  local subcommand, candidates = SUBCOMMANDS[words[1]], {}
  if #words == 0 then
    candidates = vim.tbl_keys(SUBCOMMANDS)
    table.sort(candidates)
  elseif subcommand and subcommand.candidates and #words <= subcommand.most then
    candidates = subcommand.candidates()
  end
  return vim
    .iter(candidates)
    :map(function(candidate)
      return vim.fn.escape(candidate, " \\")
    end)
    :filter(function(candidate)
      return vim.startswith(candidate, lead)
    end)
    :totable()
end

return M
