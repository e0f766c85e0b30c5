export const HELP = `
Usage: swaig-test FILE [options] [action]
       swaig-test FILE TOOL ['{"json":"arguments"}'] [options]
       swaig-test --url http://user:password@host/route [options] action

Tries an agent's document and tools through the path that a real call takes.
FILE is a .ts, .js, .mjs or .cjs module; --file and --example name it too.

Actions:
  --list-agents             The agents in FILE (the default)
  --list-tools              Each tool, its kind and its parameters
  --dump-swml               The document that a call would get
  --exec TOOL [--name value]...
                            Call a tool. Flags that it declares are its arguments
  --param KEY=VALUE         One argument of the tool; repeatable
  --parse-only, --dry-run   Check the command line and do nothing else

Choosing among several agents:
  --agent-class NAME        By class, export or agent name
  --route PATH              By route

The call:
  --call-type sip|webrtc    --call-direction inbound|outbound    --call-state STATE
  --call-id ID              --project-id ID                      --space-id ID
  --from-number ADDRESS     --to-extension ADDRESS
  --user-vars JSON          Becomes vars.userVariables
  --override PATH=VALUE     Set a field of the request, as in call.tag=vip; repeatable
  --override-json PATH=JSON The same, with a JSON value

The request for the document:
  --method METHOD           --header NAME=VALUE (repeatable)
  --query-params JSON       --body JSON (merged into the request)

The request to the tool:
  --minimal                 Only the fields that the platform always sends (the default)
  --fake-full-data          Also the conversation log, caller and SWML variables
  --custom-data JSON        Merged into either

Environment:
  --env-file PATH           --env KEY=VALUE (both repeatable; --env wins)
  --simulate-serverless lambda|cgi|cloud_function|azure_function
      --aws-function-name NAME  --aws-function-url URL  --aws-region REGION
      --aws-api-gateway-id ID   --aws-stage STAGE
      --cgi-host HOST (required)  --cgi-script-name PATH  --cgi-https  --cgi-path-info PATH
      --gcp-project ID  --gcp-region REGION  --gcp-service NAME  --gcp-function-url URL
      --azure-env NAME  --azure-function-url URL

Output:
  --raw                     Compact JSON
  -v, --verbose             Trace each stage and show the agent's logs, on stderr
  --timeout SECONDS         Longest wait for the file to load, or for one reply (default 30)
  -h, --help    --version

Exits 0 on success, 1 if the agent or tool fails, 2 if the command line is wrong.
`;
