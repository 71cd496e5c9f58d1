export const RunLink = ({ id }: { id: number }) => <a href={`#/runs/${id}`}>run {id}</a>;
