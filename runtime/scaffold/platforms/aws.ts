import type { Platform, ProjectOptions } from "../project.ts";
import { deployScript, ZIP } from "./deploy-script.ts";

const HANDLER = `import { createLambdaHandler } from "swmlkit";
import { agent } from "./agent.js";

export const handler = createLambdaHandler(agent);
`;

const STEPS = `${ZIP}
export AWS_REGION=$region AWS_PAGER=

if ! aws iam get-role --role-name "$name-lambda" >/dev/null 2>&1; then
  aws iam create-role --role-name "$name-lambda" --assume-role-policy-document \\
    '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"sts:AssumeRole"}]}' >/dev/null
  aws iam attach-role-policy --role-name "$name-lambda" \\
    --policy-arn arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
  sleep 10 # Lambda cannot use a new role at once.
fi

if aws lambda get-function --function-name "$name" >/dev/null 2>&1; then
  aws lambda update-function-code --function-name "$name" --zip-file "fileb://$work/app.zip" >/dev/null
  aws lambda wait function-updated --function-name "$name"
  aws lambda update-function-configuration --function-name "$name" --environment "file://$work/settings.json" >/dev/null
else
  role=$(aws iam get-role --role-name "$name-lambda" --query Role.Arn --output text)
  aws lambda create-function --function-name "$name" --role "$role" --runtime nodejs22.x \\
    --handler dist/src/lambda.handler --timeout 29 --memory-size 512 \\
    --zip-file "fileb://$work/app.zip" --environment "file://$work/settings.json" >/dev/null
fi

api=$(aws apigatewayv2 get-apis --query "Items[?Name=='$name'].ApiId" --output text | tr -d '[:space:]')
if [ -z "$api" ]; then
  arn=$(aws lambda get-function --function-name "$name" --query Configuration.FunctionArn --output text)
  account=$(aws sts get-caller-identity --query Account --output text)
  api=$(aws apigatewayv2 create-api --name "$name" --protocol-type HTTP --target "$arn" --query ApiId --output text)
  aws lambda add-permission --function-name "$name" --statement-id "api-$api" --action lambda:InvokeFunction \\
    --principal apigateway.amazonaws.com --source-arn "arn:aws:execute-api:$region:$account:$api/*" >/dev/null
fi
echo "Deployed: https://$api.execute-api.$region.amazonaws.com/swml"`;

export function aws({ name, region = "us-east-1" }: ProjectOptions): Platform {
  return {
    files: { "src/lambda.ts": HANDLER, "deploy.sh": deployScript(name, region, "{ Variables: env }", STEPS) },
    deploying:
      "`./deploy.sh` creates or updates a role, a Lambda function and an HTTP API, and replaces the function's\nvariables with those in `.env`. It needs `zip`, and `aws` signed in.",
  };
}
